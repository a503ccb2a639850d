// The helpers of the system module that bots call most. The runtime itself supplies `$`.

function testMode() {
    return Boolean($jsapi.context().testContext);
}

function currentState() {
    return $jsapi.context().currentState;
}

function randomInteger(lowest, highest) {
    return lowest + $jsapi.random(highest - lowest + 1);
}

function randomIndex(items) {
    return $jsapi.random(items.length);
}

function selectRandomArg() {
    var items = arguments.length === 1 && Array.isArray(arguments[0]) ? arguments[0] : arguments;
    return items[testMode() ? 0 : $reactions.random(items.length)];
}

function copyObject(value) {
    return JSON.parse(JSON.stringify(value));
}
