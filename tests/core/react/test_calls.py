import pytest

from page2md.core.react.calls import MAX_BRACKETS, MAX_CALLS, CallScanner

CALL = '$RC("B:0","S:0")'


def calls(script):
    """The calls in a script, which must be the same if it comes a byte at a time."""
    data = script.replace("@", CALL).encode()
    whole, bytewise = CallScanner(), CallScanner()
    whole.feed(data, 0, len(data))
    for at in range(len(data)):
        bytewise.feed(data, at, at + 1)
    first, second = (
        [(c.hole, c.segment, c.fills_boundary, c.has_failed) for c in scanner.finish()]
        for scanner in (whole, bytewise)
    )
    assert first == second
    return first


@pytest.mark.parametrize(
    "script",
    [
        "@",
        " @ ;; ",
        "@ // done",
        "@\nnext()",
        "$RC /* the boundary */ (\n'B:0' , 'S:0'\n)",
        '$RC("B:0","S:0","")',
        '$RC("\\u0042:0","S:0")',
        '$RR("B:0","S:0",[])',
        r'$RM=new Map;$RR("B:0","S:0",[["/a).css","x];\"","media","(print)"]])',
        "function $RC(a,b){if(a){b()}};@",
        "function $RC(a,b){}@",
        "$RV=function(a){}.bind(null,$RV);\n@",
        "if(x)y();@",
        "x=1\n@",
        "x=f()/*\n*/@",
        "x++\n@",
        "x.new\n@",
        "x='\\\\';@",
        'x="\\"";@',
        'x=/"[/]\\//g;@',
        "x=a/2;y='/';@",
        "x=(a)/2;y='/';@",
        "x=i++/2;y='/';@",
        "if(a)/'/.test(b);@",
        "function f(){return/'/};@",
        "x=`a${{b:`}'`}.b}\\${`;@",
        "/***/@",
        "<!-- don't\n@\n//-->",
    ],
)
def test_a_statement_is_a_call(script):
    assert calls(script) == [(b"B:0", b"S:0", True, False)]


@pytest.mark.parametrize(
    "script",
    [
        "x.@",
        "x.\n@",
        "x@",
        "é@",
        "x=@",
        "x=\n@",
        "x&&@",
        "@.then(f)",
        "if(x)@",
        "if(x)\n@",
        "if(x){;@;}",
        "if(x);else\n@",
        "for(;@;);",
        "while(x)\n@",
        "function f(){;@;}",
        "function\n@\n{}",
        "';@;'",
        "`\n@\n`",
        "`${x}\n@\n`",
        "x=/;@;/",
        "//;@",
        "<!--;@",
        "/*/;@;*/",
        '$rc("B:0","S:0")',
        '$RCX("B:0","S:0")',
        '$RX("B:0","S:0")',
        '$RC("B:0")',
        '$RC(a,"S:0")',
        '$RC("B:0","S:0"+1)',
        '$RC("B:0","S:0"',
        "(" * (MAX_BRACKETS + 1) + ")" * (MAX_BRACKETS + 1) + ";@",
    ],
    ids=lambda script: script[:30],
)
def test_other_text_is_no_call(script):
    assert calls(script) == []


def test_a_placeholder_is_named_after_its_segment():
    assert calls('$RS("S:1","P:1");$RC("B:0","S:0","digest")') == [
        (b"P:1", b"S:1", False, False),
        (b"B:0", b"S:0", True, True),
    ]


def test_what_a_script_can_make_the_scanner_keep_is_bounded():
    scanner = CallScanner()
    data = b'$RC("' + b"a" * 9000 + b'","");' + b'$RC("","");' * MAX_CALLS
    scanner.feed(data, 0, len(data))
    found = scanner.finish()
    assert len(found) == MAX_CALLS
    assert len(found[0].hole) < 200
