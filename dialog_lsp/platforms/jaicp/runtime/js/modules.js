// Links the bot's own ES6 modules. What only Node.js has makes the turn undecided when it is used.
(function (platform) {
    const { gap, lazy } = platform, turn = platform.use("turn"), loaded = new Map();
    const NODE = "process Buffer fetch require setTimeout setInterval setImmediate URL URLSearchParams "
        + "TextEncoder TextDecoder Intl crypto structuredClone AbortController FormData Blob";

    const scope = { console: platform.fallBack({}, () => () => {}) };
    for (const name of NODE.split(" ")) lazy(scope, name, () => gap(`\`${name}\` of Node.js`));
    for (const name of [...turn.VARIABLES, "context"]) lazy(scope, `$${name}`, () => turn.scope[`$${name}`]);

    const link = (object, name, get) => Object.defineProperty(object, name, { get, enumerable: true });
    const linked = (file, source) => file ? load(file) : gap(`the package \`${source}\``);

    function load(path) {
        if (loaded.has(path)) return loaded.get(path);
        const exports = {}, names = Object.create(scope), { imports, files } = platform.ask("links", path);
        loaded.set(path, exports);
        for (const { file, source, name, local, exported } of imports) {
            const get = () => name === "*" ? linked(file, source) : linked(file, source)[name];
            if (local) link(exported ? exports : names, local, get);
        }
        names.__exports = exports;
        names.__export = getters => {
            for (const name in getters) link(exports, name, getters[name]);
            files.forEach(load);
            for (const { file, source } of imports.filter(each => each.exported && !each.local)) {
                for (const name in linked(file, source)) {
                    if (name !== "default" && !(name in exports)) exports[name] = load(file)[name];
                }
            }
        };
        platform.code("module", path).call(names)();
        return exports;
    }

    return { scope, load, exposed: path => load(path).default ?? load(path) };
})
