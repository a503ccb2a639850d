// On Nashorn a string also has the methods of `java.lang.String`.
(function (platform) {
    const whole = pattern => new RegExp(`^(?:${pattern})$`);
    const methods = {
        contains(part) { return this.includes(part); },
        equals(other) { return String(this) === other; },
        equalsIgnoreCase(other) { return this.toLowerCase() === other?.toLowerCase(); },
        isEmpty() { return this.length === 0; },
        matches(pattern) { return whole(pattern).test(this); },
        replaceFirst(pattern, text) { return this.replace(new RegExp(pattern), text); },
        // Java reads the first argument as a regular expression, where newer JavaScript takes it literally.
        replaceAll(pattern, text) {
            return this.replace(typeof pattern === "string" ? new RegExp(pattern, "g") : pattern, text);
        },
    };
    const define = (object, name, value) =>
        Object.defineProperty(object, name, { value, writable: true, configurable: true });

    if (platform.settings.es6) delete methods.replaceAll;
    for (const name in methods) define(String.prototype, name, methods[name]);
    // nashorn.py puts this in place of each `length()`.
    define(Object.prototype, "__length", function () {
        return this instanceof String ? this.length : this.length();
    });
    return methods;
})
