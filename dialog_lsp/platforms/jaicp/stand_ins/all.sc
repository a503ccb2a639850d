# Every Russian stand-in.
require: patterns.sc
require: car/carBrand.sc
require: name/name.sc
require: city/city.sc
require: dateTime/dateTime.sc
