import pytest

from tests.fixture import check


def test_every_form_of_template_is_read():
    check("""
        //- bot.botproj
        //- main.lg
        > !# @strict = true
        [shared](common.lg) as shared

        # Variants
        > ${not.code}
        - \\${not.code} ${usr.a}
                         ^^^ unknown-scope
        # Conditional(n)
        - IF: ${n > usr.b}
                    ^^^ unknown-scope
          - many
        - else if: ${N == 1}
          - one
        - ELSE:
          - ${concat('a',
                     usr.c)}
                     ^^^ unknown-scope
        # Switch
        - SWITCH: ${usr.d}
                    ^^^ unknown-scope
        - CASE: ${1}
          - ```
        # not a template ${usr.e}
                           ^^^ unknown-scope
        ```
        - DEFAULT:
          - none
        # Card
        [Activity
            Text = a | ${usr.f}
                         ^^^ unknown-scope
            > a comment
            ${Variants()}
        ]
        //- common.lg
    """)


@pytest.mark.parametrize(
    "body",
    [
        "# A\nhello\n^^^^^ syntax-error: starts with `-`\nthere",
        "# A\n- ${user.a\n  ^^ syntax-error: no closing",
        "# A\n- ${concat('a)}\n  ^^ syntax-error: quote",
        "# A\n- ```open\n  ^^^ syntax-error",
        "# My template\n  ^^^^^^^^^^^ syntax-error\n- a",
        "# A(x y)\n    ^^^ syntax-error\n- a",
        "# A\n- IF: user.a\n  ^^^ syntax-error: exactly one\n  - a",
        "# A\n- IF: ${1}\n  ^^^ syntax-error: under it\n- ELSE:\n  - a",
        "# A\n- IF: ${1}\n  - a\n- IF: ${2}\n  ^^^ syntax-error\n- a",
        "# A\n- CASE: ${1}\n  ^^^^^ syntax-error: SWITCH\n  - a",
        "# A\n[Activity\n^^^^^^^^^ syntax-error: closing\n  Text = a",
        "# A\n[Activity\n  Text: a\n  ^^^^^^^ syntax-error\n]",
        "# A\n- a\n[b](b.lg)\n^^^^^^^^^ syntax-error: before the first template",
    ],
)
def test_one_fault_gives_one_error(body):
    check(f"//- a.lg\n{body}")


def test_a_call_without_arguments_sees_its_callers_parameters():
    check("""
        //- bot.botproj
        //- a.lg
        [import](b.lg)
        # Outer(item)
        - ${Middle()} ${Other(1)}
        # Middle
        - ${Inner()}
        # Other(n)
        - ${item.name}
            ^^^^ unknown-scope
        //- b.en-us.lg
        # Inner
        - ${ITEM.name}
    """)


def test_a_template_without_parentheses_is_a_memory_read():
    check("""
        //- bot.botproj
        //- a.lg
        # Hi
        - ${Bye}
            ^^^ missing-scope: `Bye()`
        # Bye
        - bye
    """)


def test_host_code_may_give_a_lone_file_any_data():
    check("""
        //- generator.lg
        # Class
        - ${name} ${schema.title} ${usr.name}
                                    ^^^ unknown-scope[warning]: did you mean `user`?
    """)


def test_a_file_that_a_dialog_uses_sees_only_memory():
    check("""
        //- a.dialog
        {"$kind": "Microsoft.AdaptiveDialog", "generator": "text.lg"}
        //- text.en-us.lg
        # Hi
        - ${schema.title}
            ^^^^^^ unknown-scope[error]
    """)
