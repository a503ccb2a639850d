"""The one table of the functions and services that JAICP gives to scripts."""

from __future__ import annotations

from typing import NamedTuple


class Function(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    summary: str


SERVICES = {
    "$reactions": "Replies and transitions from a script.",
    "$jsapi": "The context, the clock and the session.",
    "$nlp": "Matching and morphology.",
    "$http": "HTTP calls, which are synchronous.",
    "$caila": "The NLU service.",
    "$analytics": "Labels and data for reports.",
    "$dialer": "The phone call.",
    "$env": "The project's environment variables.",
    "$secrets": "The project's tokens.",
    "$faq": "The knowledge base.",
    "$imputer": "Speech with variable parts.",
    "$integration": "Connected services, such as Google Sheets.",
    "$mail": "Email.",
    "$pushgate": "Events that reach the bot later, or from outside.",
}

_TABLE = """
bind(type, handler, [path], [name]) Calls a handler with `$context`, in states whose path begins with `path`.
log(message) Writes to the server's log.
capitalize(text) Puts the first letter in upper case.
toPrettyString(value) Gives a value as indented JSON.
parseXml(text) Turns XML into an object.
currentDate() The current date, as a Moment object.
hasOperatorsOnline([group]) Whether an agent can take the chat.
$reactions.answer(reply) Sends text, or `{value, tts, html}`. `{{ }}` in it is filled in.
$reactions.transition(target) Enters a state, given as a path or `{value, deferred}`; deferred is like `go`.
$reactions.buttons(buttons) Shows a label, a `{text, transition, url}` object, or a list of them.
$reactions.inlineButtons(buttons) Shows `{text, url}` or `{text, callback_data}` buttons inside the message.
$reactions.image(url) Sends an image.
$reactions.audio(url) Sends audio.
$reactions.timeout(options) Enters a state if the user stays silent: `{interval, targetState}`.
$reactions.random(count) A number below `count`, avoiding recent repeats.
$reactions.newSession(options) Ends the turn and starts afresh: `{message, session, client, data, request}`.
$jsapi.context() The current `$context`.
$jsapi.bind(options) Like `bind`, with `{type, handler, path, name}`.
$jsapi.currentTime() The time in milliseconds since 1970.
$jsapi.dateForZone(zone, format) The current date and time in a time zone, as text.
$jsapi.timeForZone(zone) The current time in a time zone, in milliseconds.
$jsapi.random(count) A number below `count`, which a test can fix.
$jsapi.resolvePath(base, path) The absolute path that `path` means in the state `base`.
$jsapi.log(message) Writes to the server's log.
$jsapi.startSession() Clears `$session`; this turn belongs to the new conversation.
$jsapi.stopSession() Clears `$session`; this turn belongs to the old conversation.
$nlp.match(text, state) Classifies text as if sent in a state: `{targetState, pattern, score, parseTree}`.
$nlp.matchPatterns(text, patterns) Matches text against a list of patterns.
$nlp.matchExamples(text, examples) Matches text against a list of examples.
$nlp.tokenize(text) Splits text into tokens.
$nlp.fixKeyboardLayout(text) Corrects text that was typed in the wrong keyboard layout.
$nlp.parseMorph(word) A word's lemma and grammatical features.
$nlp.inflect(word, case) Puts a word in a grammatical case.
$nlp.conform(word, number) Makes a word agree with a number.
$http.query(url, [options]) Makes a call with `{method, query, body, form, headers, dataType, timeout}`.
$http.get(url, [options]) Makes a GET call, and gives `{isOk, status, data, error}`.
$http.post(url, [options]) Makes a POST call, and gives `{isOk, status, data, error}`.
$http.put(url, [options]) Makes a PUT call, and gives `{isOk, status, data, error}`.
$http.delete(url, [options]) Makes a DELETE call, and gives `{isOk, status, data, error}`.
$http.config(options) Sets defaults for later calls.
$caila.inference(request) Classifies a phrase, with settings.
$caila.simpleInference(text) Classifies a phrase.
$caila.markup(text) Splits a phrase into words, with their lemmas.
$caila.entitiesLookup(text, showAll) Finds the entities in a phrase.
$caila.getEntity(name) The records of an entity.
$caila.inflect(text, tags) Puts words in a grammatical form.
$caila.conform(word, number) Makes a word agree with a number.
$analytics.setSessionResult(result) Labels the conversation's outcome.
$analytics.setSessionData(column, value) Adds a column to the conversation's report.
$analytics.setScenarioAction(action) Labels what the bot did in this turn.
$analytics.setComment(comment) Adds a comment to the user's phrase.
$analytics.joinExperiment(name) Takes part in an experiment, and gives the branch.
$dialer.hangUp([text]) Ends the call.
$dialer.setNoInputTimeout(milliseconds) Sets how long to wait for speech.
$dialer.getCaller() The user's phone number.
$env.get(name, [default]) The value of an environment variable.
$secrets.get(name, [default]) The value of a token.
$mail.send(message) Sends an email.
$pushgate.createEvent(dateTime, [event], [data]) Schedules an event.
$pushgate.cancelEvent(id) Cancels a scheduled event.
"""


def _function(line: str) -> Function:
    name, _, rest = line.partition("(")
    parameters, _, summary = rest.partition(") ")
    return Function(name, tuple(parameters.split(", ")) if parameters else (), summary)


FUNCTIONS = {function.name: function for function in map(_function, _TABLE.strip().split("\n"))}
