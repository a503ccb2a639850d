// Nashorn calls an object's `__noSuchProperty__` or `__noSuchMethod__` for a member that it lacks.
(function (platform) {
    const { hasOwn } = Object, seen = new WeakSet();

    function emulate() {
        for (const name of Object.keys(globalThis)) {
            const object = Object.getOwnPropertyDescriptor(globalThis, name).value;
            if (!object || seen.has(object)) continue;
            if (hasOwn(object, "__noSuchProperty__")) {
                seen.add(platform.fallBack(object, key => object.__noSuchProperty__(key)));
            } else if (hasOwn(object, "__noSuchMethod__")) {
                const method = key => (...parts) => object.__noSuchMethod__(key, ...parts);
                seen.add(platform.fallBack(object, method));
            }
        }
    }

    return { emulate };
})
