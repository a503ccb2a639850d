// The value of `$DateTime`.

function standInDateTime(tree) {
    var value = {};
    var day = tree.standInDay ? tree.standInDay[0] : {};
    if (day.standInNearDay) {
        value.days = Number(day.standInNearDay[0].value) - 2;
    } else if (tree.standInDay) {
        var parts = day.standInDigitDate
            ? day.text.split(/[.\/]/)
            : [day.day[0].value, day.DateMonth[0].value, day.year && day.year[0].text];
        if (parts[2]) value.year = Number(parts[2]);
        value.month = Number(parts[1]);
        value.day = Number(parts[0]);
    }
    if (tree.standInClock) {
        var clock = tree.standInClock[0].text.split(":");
        value.hour = Number(clock[0]);
        value.minute = Number(clock[1]);
    }
    return value;
}
