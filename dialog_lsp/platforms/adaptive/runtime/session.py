"""Adapts a conversation to the engine: a request becomes an activity, and the bot's answer a turn."""

from __future__ import annotations

from contextlib import suppress

from dialog_lsp.model.turns import Json, Reply, Request, Session, Turn, Unmocked, World
from dialog_lsp.platforms.adaptive.linked import AdaptiveAnalysis
from dialog_lsp.platforms.adaptive.runtime.activities import Activity, button_labels, card_texts
from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot
from dialog_lsp.platforms.adaptive.runtime.conversation import Conversation, Endless
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.adaptive.runtime.values import assign, copied

START = "/start"
USER = {"id": "user1", "name": "User1", "role": "user"}


def new_activity(type: str, locale: str, **fields: object) -> Activity:
    """As the SDK's test channel fills one in."""
    return {
        "type": type,
        "channelId": "test",
        "serviceUrl": "https://test.com",
        "locale": locale,
        "from": dict(USER),
        "recipient": {"id": "bot", "name": "Bot", "role": "bot"},
        "conversation": {"id": "Convo1", "name": "Convo1", "isGroup": False},
        **fields,
    }


class AdaptiveRuntime:
    def __init__(self, analysis: AdaptiveAnalysis) -> None:
        self.bot = LoadedBot(analysis)

    def start(self, world: World) -> Session:
        return AdaptiveSession(self.bot, world)

    def why_never_first(self, state: str) -> str | None:
        return None


class AdaptiveSession:
    def __init__(self, bot: LoadedBot, world: World) -> None:
        self._bot = bot
        self._world = world
        self._conversation: Conversation | None = None

    def send(self, request: Request) -> Turn:
        try:
            self._conversation = self._conversation or Conversation(self._bot, self._bot.root, self._world)
            return self._turn(self._conversation, request)
        except (Undecided, Unmocked) as gap:
            known = self._conversation.first_state if self._conversation else None
            return Turn(state=known, undecided=str(gap))
        except (Endless, RecursionError) as loop:
            return Turn(error=str(loop), fatal=True)
        except BotError as error:
            return Turn(error=described(error), fatal=True)

    def _turn(self, conversation: Conversation, request: Request) -> Turn:
        locale = self._bot.default_locale
        if request.text == START:
            activity = new_activity("conversationUpdate", locale, membersAdded=[dict(USER)])
        else:
            activity = new_activity("message", locale, text=request.text or None, value=copied(request.value))
        conversation.prepare(activity)
        conversation.given_intent = request.intent
        options: dict[str, Json] = {}
        for path, value in request.memory:
            scope = conversation.scope()
            root, *keys = scope.keys(path)
            # Before the first turn there is no dialog yet, so its memory arrives as the root's options.
            if scope.frame is None and str(root).lower() == "dialog":
                assign(options, keys, copied(value))
            else:
                scope.set(path, value)
        with suppress(BotError):
            conversation.take_turn(options or None)
        scope = conversation.scope()
        return as_turn(conversation)._replace(
            memory={path: copied(scope.get(path)) for path in request.watched}
        )


def as_turn(conversation: Conversation) -> Turn:
    messages = [(activity, state) for activity, state in conversation.sent if activity["type"] == "message"]
    return Turn(
        replies=[Reply(str(activity["text"]), state) for activity, state in messages if activity.get("text")],
        state=conversation.first_state,
        buttons=[label for activity, _ in messages for label in button_labels(activity)],
        assumptions=conversation.assumptions,
        error=described(conversation.first_error) if conversation.first_error else None,
        approximations=conversation.approximations,
        cards=[text for activity, _ in messages for text in card_texts(activity.get("attachments"))],
    )


def described(error: BotError) -> str:
    return f"{error.where}: {error}" if error.where else str(error)
