// The services that live on the platform. Settings and mocks answer for them.
(function (platform) {
    const { ask } = platform, turn = platform.use("turn");

    function call(name) {
        const { body, memory, replies } = ask("action", name);
        platform.use("memory").set({ written: memory });
        for (const text of replies) turn.reply({ type: "text", text });
        return body;
    }

    // Any member is a method, or a group of them, as in `$integration.googleSheets.readDataFromCells`.
    const mocked = (name, members = {}) =>
        Object.assign(platform.fallBack(() => call(name), member => mocked(`${name}.${member}`)), members);

    function settings(service) {
        return platform.service(service, {
            get(name, fallback) {
                const found = ask("setting", service, String(name), fallback !== undefined);
                return found.length ? found[0] : fallback;
            },
        });
    }

    const cloud = { mocked, $env: settings("$env"), $secrets: settings("$secrets") };
    return platform.fallBack(cloud, mocked);
})
