// Links the bot's own ES6 modules. What only Node.js has makes the turn undecided when it is used.
(function (platform) {
    const { gap, lazy } = platform, turn = platform.use("turn"), loaded = new Map();
    const NODE = "process Buffer fetch require setTimeout setInterval setImmediate URL URLSearchParams "
        + "TextEncoder TextDecoder Intl crypto structuredClone AbortController FormData Blob";

    const scope = { console: platform.fallBack({}, () => () => {}) };
    for (const name of NODE.split(" ")) lazy(scope, name, () => gap(`\`${name}\` of Node.js`));
    for (const name of [...turn.VARIABLES, "context"]) lazy(scope, `$${name}`, () => turn.scope[`$${name}`]);

    function load(path) {
        if (loaded.has(path)) return loaded.get(path);
        const exports = {}, names = Object.create(scope), { imports, files } = platform.ask("links", path);
        loaded.set(path, exports);
        for (const { file, source, name, local, exported } of imports) {
            const get = () => !file ? gap(`the package \`${source}\``) : name === "*" ? load(file) : load(file)[name];
            if (local) Object.defineProperty(exported ? exports : names, local, { get, enumerable: true });
        }
        names.__exports = exports;
        names.__export = getters => {
            for (const name in getters) Object.defineProperty(exports, name, { get: getters[name], enumerable: true });
            files.forEach(load);
            for (const { file, source } of imports.filter(each => each.exported && !each.local)) {
                for (const name in file ? load(file) : gap(`the package \`${source}\``)) {
                    if (name !== "default" && !(name in exports)) exports[name] = load(file)[name];
                }
            }
        };
        platform.code("module", path).call(names)();
        return exports;
    }

    return { scope, load, exposed: path => load(path).default ?? load(path) };
})
