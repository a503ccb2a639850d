// A `Date` whose clock stands still and whose local time is UTC, so that no run depends on the machine.
(function (platform) {
    const ZONED = /^\d{4}(-\d\d){0,2}$|(Z|GMT|UTC|:\d\d(\.\d+)?\s*[-+]\d\d:?\d\d|[ECMP][SD]T)\b/i;
    const now = () => platform.ask("now");

    function describe(prototype) {
        const forms = {
            Date: ([weekday, day, month, year]) => `${weekday.slice(0, 3)} ${month} ${day} ${year}`,
            Time: parts => `${parts[4]} GMT+0000 (UTC)`,
            "": parts => `${forms.Date(parts)} ${forms.Time(parts)}`,
            Locale: parts => forms[""](parts),
            LocaleDate: (_, date) => date.toISOString().slice(0, 10),
            LocaleTime: parts => parts[4],
        };
        for (const form in forms) {
            prototype[`to${form}String`] = function () {
                if (isNaN(this)) return "Invalid Date";
                const text = forms[form](this.toUTCString().split(" "), this);
                return platform.approximate("a date prints as Nashorn prints it in UTC", text);
            };
        }
    }

    function fixed(RealDate) {
        const prototype = RealDate.prototype, machineOffset = prototype.getTimezoneOffset;
        for (const unit of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
            for (const verb of ["get", "set"]) prototype[verb + unit] = prototype[`${verb}UTC${unit}`];
        }
        prototype.getTimezoneOffset = () => 0;
        describe(prototype);
        function parse(text) {
            const time = RealDate.parse(text);
            return ZONED.test(text) ? time : time - machineOffset.call(new RealDate(time)) * 60000;
        }
        function Date(...parts) {
            const time = parts.length > 1 ? RealDate.UTC(...parts) : parts.length ? parts[0] : now();
            const date = new RealDate(typeof time === "string" ? parse(time) : time);
            return new.target ? date : String(date);
        }
        return prototype.constructor = Object.assign(Date, { prototype, now, parse, UTC: RealDate.UTC });
    }

    return { fixed };
})
