// On Nashorn a string also has the methods of `java.lang.String`.
(function () {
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
    for (const [name, value] of Object.entries(methods)) {
        Object.defineProperty(String.prototype, name, { value, writable: true, configurable: true });
    }
    return methods;
})
