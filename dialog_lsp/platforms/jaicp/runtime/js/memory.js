// Writes and reads the variables that a test names.
(function (platform) {
    const turn = platform.use("turn");
    const KEY = /\[\s*(["'])(.*?)\1\s*\]|[^.[\]\s]+/g;
    const isObject = value => typeof value === "object" && value !== null;
    const isRecord = value => isObject(value) && !Array.isArray(value);

    function keysOf(path) {
        const [scope = "", ...keys] = [...path.matchAll(KEY)].map(key => key[2] ?? key[0]);
        const name = scope.replace(/^\$/, "");
        if (name === "context") return keys;
        if (name !== "injector" && !turn.VARIABLES.includes(name)) {
            platform.ask("refuse", `\`${path}\` names no variable; begin it with \`$session\`, for example`);
        }
        return [name, ...keys];
    }

    function write(path, value) {
        const keys = keysOf(path);
        let object = turn.context;
        keys.slice(0, -1).forEach((key, at) => {
            if (!Object.hasOwn(object, key) || !isObject(object[key])) {
                platform.settle(object, key, /^\d+$/.test(keys[at + 1]) ? [] : {});
            }
            object = object[key];
        });
        object[keys.at(-1)] = value;
    }

    function merge(object, values) {
        for (const [key, value] of Object.entries(values ?? {})) {
            if (isRecord(value) && isRecord(object[key])) merge(object[key], value);
            else object[key] = value;
        }
    }

    return {
        set({ merged = [], written = [] }) {
            for (const [name, values] of merged) merge(turn.context, { [name]: values });
            for (const [path, value] of written) write(path, value);
        },
        read: path => keysOf(path).reduce(
            (object, key) => object != null && Object.hasOwn(object, key) ? object[key] : null, turn.context),
    };
})
