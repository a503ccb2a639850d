// The grammars, under the tokenizer and the JavaScript grammar that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const EXTENSION = new URL("../../../editors/vscode/", import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const { grammars } = readJson(new URL("package.json", EXTENSION)).contributes;
const paths = Object.fromEntries(grammars.map(({ scopeName, path }) => [scopeName, new URL(path, EXTENSION)]));
paths["source.js"] = join(
  dirname(process.env.CODE_SERVER),
  "../share/code-server/lib/vscode/extensions/javascript/syntaxes/JavaScript.tmLanguage.json",
);

await oniguruma.loadWASM(readFileSync(new URL("../node_modules/vscode-oniguruma/release/onig.wasm", import.meta.url)));
const registry = new textmate.Registry({ onigLib: oniguruma, loadGrammar: async (scope) => readJson(paths[scope]) });

/** A line of carets names the innermost scope of the text above it. */
async function check(language, sample) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  let above = { ruleStack: textmate.INITIAL };
  for (const line of sample.split("\n").map((text) => text.slice(4))) {
    const [, indent, carets, scope] = /^( *)(\^+) (\S+)$/.exec(line) ?? [];
    if (!carets) {
      above = { line, ...grammar.tokenizeLine(line, above.ruleStack) };
      continue;
    }
    for (const { startIndex, endIndex, scopes } of above.tokens) {
      if (endIndex <= indent.length || startIndex >= indent.length + carets.length) continue;
      assert.ok(scopes.at(-1).startsWith(scope), `${scopes.at(-1)} in\n${above.line}\n${line}`);
    }
  }
}

test(".dialog", () =>
  check("dialog", `
    { // note
      ^^^^^^^ comment
      "$kind": "Microsoft.IfCondition",
                ^^^^^^^^^^^^^^^^^^^^^ entity.name.type
      "condition": "count($items) > 1 && user.name == \\"a b\\"",
      ^^^^^^^^^^^ support.type.property-name
                    ^^^^^ entity.name.function
                          ^ variable.language.alias
                                         ^^^^ variable.language.scope
                                                        ^^^ string
      "value": "=turn.x", "text": "user \${half(",
                 ^^^^ variable.language.scope
                                   ^^^^ string
                                          ^^^^ entity.name.function
      "after": true
      ^^^^^^^ support.type.property-name
               ^^^^ constant.language
    }`));

test(".lg", () =>
  check("lg", `
    > note
    ^^^^^^ comment
    [import](common.lg)
             ^^^^^^^^^ string.other.link
    # Greet(name)
      ^^^^^ entity.name.function
            ^^^^ variable.parameter
    - IF: \${user.age > 17}
      ^^^ keyword.control
            ^^^^ variable.language.scope
        - It's \${concat('}', {a: 1})} now \${half
          ^^^^ string.unquoted
                         ^ string.quoted
                                      ^^^ string.unquoted
    - \`\`\`
    # not a template
    ^^^^^^^^^^^^^^^^ string
    \`\`\`
    [HeroCard
     ^^^^^^^^ entity.name.type
        title = \${Greet()}
        ^^^^^ entity.other.attribute-name
                  ^^^^^ entity.name.function
    ]`));

test(".lu", () =>
  check("lu", `
    # Order
      ^^^^^ entity.name.function
    - a {@size=large} pizza
         ^^^^^ entity.name.type
               ^^^^^ string
    @ list size hasRoles first
      ^^^^ storage.type
           ^^^^ entity.name.type
                ^^^^^^^^ keyword
    # ? When are you open
        ^^^^ entity.name.section`));

test(".sc", () =>
  check("jaicp", `
    patterns:
        $hour = $regex<\\d+>
        ^^^^^ entity.name.function
                       ^^^ string.regexp
    theme: /
        state: No match || noContext = true
               ^^^^^^^^ entity.name.type.state
                           ^^^^^^^^^ entity.other.attribute-name
            q!: * (hi / $hour) *
            ^^ keyword.other.trigger
                        ^^^^^ variable
            script:
                var open = { text: "a: b",
                ^^^ storage.type.js
    # note
    ^^^^^^ comment
            if: $temp.a || 1
            ^^ keyword.control
                           ^ constant.numeric
                a: It's #1, {{ f(2) }}
                   ^^^^^^^^ string.unquoted
                               ^ entity.name.function.js
                    go: on
                    ^^^^^^ string.unquoted
            go!: ../Bye
                 ^^^^^^ entity.name.type.state`));
