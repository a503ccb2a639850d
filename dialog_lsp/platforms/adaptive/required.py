"""The properties that each standard `$kind` cannot do without."""

from __future__ import annotations


def _needs(**kinds: str) -> dict[str, list[str]]:
    """From the kinds that need each property, to the properties that each kind needs."""
    table: dict[str, list[str]] = {}
    for name, needy in kinds.items():
        for kind in needy.split():
            table.setdefault(f"Microsoft.{kind}", []).append(name)
    return table


# fmt: off
REQUIRED = _needs(
    condition="IfCondition SwitchCondition", property="SetProperty DeleteProperty", actionId="GotoAction",
    itemsProperty="EditArray Foreach ForeachPage", dialog="BeginDialog ReplaceDialog", url="HttpRequest",
    activityId="DeleteActivity", intent="OnIntent",
)
"""Both runtimes fail without these."""
EXPECTED = _needs(
    value="SetProperty", assignments="SetProperties", properties="DeleteProperties", method="HttpRequest",
    actions="EditActions", eventName="EmitEvent", text="LogAction",
    activity="SendActivity Ask StaticActivityTemplate", template="ActivityTemplate TextTemplate",
    prompt="TextInput NumberInput DateTimeInput AttachmentInput ConfirmInput ChoiceInput",
    connectionName="OAuthInput", conversationReference="ContinueConversation",
    date="ContinueConversationLater", event="OnDialogEvent", type="OnActivity", name="RegexEntityRecognizer",
    pattern="RegexEntityRecognizer",
    recognizers="RecognizerSet CrossTrainedRecognizerSet MultiLanguageRecognizer",
    condition="ConditionalSelector", ifTrue="ConditionalSelector", ifFalse="ConditionalSelector",
    applicationId="LuisRecognizer", endpoint="LuisRecognizer", hostname="QnAMakerDialog QnAMakerRecognizer",
    knowledgeBaseId="QnAMakerDialog QnAMakerRecognizer",
    endpointKey="LuisRecognizer QnAMakerDialog QnAMakerRecognizer",
)
"""Without these, one runtime fails or the object is of no use."""
# fmt: on
