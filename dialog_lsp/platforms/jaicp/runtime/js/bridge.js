// What every other file builds on: calls to host.py, gaps, and properties that load on first use.
// Each file is one function of `platform`, and is evaluated afresh for each conversation that needs it.
(function (settingsJson) {
    const host = globalThis.host;
    delete globalThis.host;
    const { parse, stringify } = JSON, { defineProperty, setPrototypeOf } = Object;
    // Libraries probe for these to learn where they run, and the language for the last few.
    const PROBED =
        /^(module|exports|define|window|self|global|require|process|document|console|then|toJSON)$/;
    const loaded = {};

    // The host has kept the reason, so a `catch` in the bot cannot hide it.
    function call(service, parts) {
        const answer = host(service, stringify(parts));
        if (answer != null) return answer;
        const error = new Error("not available");
        host("blame", stringify([String(error.stack)]));
        throw error;
    }

    const ask = (service, ...parts) => parse(call(service, parts));
    const gap = (name, why) => ask("gap", name, why);

    function settle(object, name, value) {
        defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
        return value;
    }

    // A property that is computed when read, unless the bot has put its own value there.
    function lazy(object, name, get) {
        defineProperty(object, name, { get, set(value) { settle(this, name, value); }, configurable: true });
    }

    function fallBack(object, missing) {
        const get = (base, name) => typeof name === "symbol" || name in base ? base[name]
            : PROBED.test(name) ? undefined : missing(name);
        return setPrototypeOf(object, new Proxy({}, { get }));
    }

    const platform = {
        settings: parse(settingsJson), parse, stringify, ask, gap, settle, lazy, fallBack,
        code: (service, ...parts) => call(service, parts),
        use: name => loaded[name] ??= call("part", [name])(platform),
        once: (object, name, get) => lazy(object, name, () => settle(object, name, get())),
        assume: (text, value) => (ask("assume", text), value),
        approximate: (text, value) => (ask("approximate", text), value),
        service: (name, members, why) => fallBack(members, member => gap(`\`${name}.${member}\``, why)),
    };
    const enter = platform.use("operations");
    platform.use("globals");
    return enter;
})
