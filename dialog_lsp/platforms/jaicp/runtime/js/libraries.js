// Underscore and Moment, loaded from the user's own `node_modules`.
(function (platform) {
    // Moment asks for a locale's file when it first needs it, and that file asks for Moment.
    function load(name, file, parent) {
        const module = { exports: {} }, run = platform.code("library", name, file);
        const require = path => path.startsWith("./") ? load(name, path, module) : parent.exports;
        if (run) run(module, module.exports, require);
        return module.exports;
    }

    const libraries = {
        currentDate() {
            const offset = platform.use("turn").context.request?.data?.offset;
            return libraries.moment.utc(platform.ask("now")).utcOffset(offset ?? 0);
        },
    };
    platform.once(libraries, "_", () => load("underscore", null));
    platform.once(libraries, "moment", () => load("moment", null));
    return libraries;
})
