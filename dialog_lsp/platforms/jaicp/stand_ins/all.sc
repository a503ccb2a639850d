# Every Russian stand-in.
require: patterns.sc
require: name/name.sc
require: city/city.sc
require: dateTime/dateTime.sc
