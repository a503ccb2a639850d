// Plays the conversations given as JSON on standard input with Microsoft's JavaScript SDK, and prints the turns.
// Usage: node conversations.js PEERS
const fs = require("fs");
const net = require("net");
const path = require("path");

net.Socket.prototype.connect = globalThis.fetch = () => {
  throw new Error("this comparison makes no network calls");
};

const { now, bots } = JSON.parse(fs.readFileSync(0, "utf8"));
globalThis.Date = new Proxy(Date, {
  construct: (Real, given) => new Real(...(given.length ? given : [now])),
  get: (Real, name) => (name === "now" ? () => now : Real[name]),
});
console.log = console.warn = () => {};

const peer = require("module").createRequire(path.resolve(process.argv[2], "package.json"));
const { ConversationState, MemoryStorage, TestAdapter, UserState, useBotState } = peer("botbuilder-core");
const { DialogManager } = peer("botbuilder-dialogs");
const { ResourceExplorer } = peer("botbuilder-dialogs-declarative");
const adaptive = peer("botbuilder-dialogs-adaptive");
const host = peer("botbuilder-dialogs-adaptive-runtime-core");

async function playBot({ folder, root, conversations }) {
  const services = new host.ServiceCollection({ declarativeTypes: [] });
  new adaptive.AdaptiveBotComponent().configureServices(services, host.noOpConfiguration);
  const files = new ResourceExplorer({ declarativeTypes: services.mustMakeInstance("declarativeTypes") });
  files.addFolder(folder, true, false);
  const bot = new DialogManager(files.loadType(root));
  adaptive.ResourceExtensions.useResourceExplorer(bot, files);
  adaptive.LanguageGeneratorExtensions.useLanguageGeneration(bot);

  const played = [];
  const stored = {};
  const storage = new MemoryStorage(stored);
  const conversationState = new ConversationState(storage);
  const userState = new UserState(storage);
  for (const { chance, requests } of conversations) {
    Math.random = () => chance;
    for (const key in stored) delete stored[key];
    const channel = new TestAdapter(TestAdapter.createConversation("Convo1", "User1", "Bot"));
    useBotState(channel, userState, conversationState);
    const turns = [];
    for (const text of requests) {
      let error = null;
      channel.onTurnError = (context, thrown) => {
        error = String(thrown.message ?? thrown);
        return conversationState.delete(context);
      };
      const input =
        text === "/start"
          ? { type: "conversationUpdate", membersAdded: [channel.conversation.user] }
          : { type: "message", text };
      await channel.processActivity({ ...input, locale: "en-us" }, (context) => {
        context.turnState.set("settings", {});
        return bot.onTurn(context);
      });
      turns.push({ sent: channel.activeQueue.splice(0).filter(({ type }) => type === "message"), error });
    }
    played.push(turns);
  }
  return played;
}

(async () => {
  const results = [];
  for (const bot of bots) results.push(await playBot(bot).catch((error) => String(error.message)));
  process.stdout.write(JSON.stringify(results));
})();
