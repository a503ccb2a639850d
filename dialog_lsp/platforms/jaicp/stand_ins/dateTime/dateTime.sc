# A calendar date, a day near today, a clock time, or a day with a time. The value has only the fields said.
require: ../number/number.sc
require: dateTimeParts.js

patterns:
    $DateTime = ($standInDay [[в] $standInClock]/[в] $standInClock [$standInDay])
        || converter = standInDateTime
    $standInDay = ($standInDigitDate/$Number::day $DateMonth [$regexp<\d{4}>::year [года/г]]/$standInNearDay)
    $standInDigitDate = $regexp<(0?[1-9]|[12]\d|3[01])[./](0?[1-9]|1[012])([./]\d{4})?>
    $standInClock = $regexp<([01]?\d|2[0-3]):[0-5]\d>
    $standInNearDay = (позавчера:0/вчера:1/сегодня:2/завтра:3/послезавтра:4)
    $DateMonth = (~январь:1/~февраль:2/~март:3/~апрель:4/~май:5/~июнь:6/~июль:7/~август:8/~сентябрь:9/
        ~октябрь:10/~ноябрь:11/~декабрь:12)
