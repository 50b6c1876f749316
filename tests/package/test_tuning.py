"""The edits to mypyc's C leave alone whatever could fail."""

from builder import tuning


def function(name, *lines):
    return f"double CPyDef_{name}(double cpy_r_x) {{\n" + "".join(f"    {line};\n" for line in lines) + "}\n"


def caller(name, callee):
    return function(name, f"cpy_r_r0 = CPyDef_{callee}(cpy_r_x)", "cpy_r_r1 = cpy_r_r0 == -113.0", "return cpy_r_r0")


PLAIN = function("plain", "cpy_r_r0 = fabs(cpy_r_x)", "return cpy_r_r0")
RAISING = function("raising", "PyErr_SetString(PyExc_ValueError, 0)", "return -113.0")
INDIRECT = function("indirect", "cpy_r_r0 = ((double (*)(double))table[0])(cpy_r_x)", "return cpy_r_r0")


def test_a_check_goes_only_where_nothing_beneath_the_call_can_fail():
    callers = [caller("a", "plain"), caller("b", "a"), caller("c", "raising"), caller("d", "c")]
    callers += [caller("e", "indirect"), caller("f", "unknown")]
    pruned = tuning.pruned([*callers, PLAIN + RAISING + INDIRECT])
    assert ["== -113.0" in text for text in pruned[:-1]] == [False, False, True, True, True, True]


def test_only_small_functions_that_do_not_recurse_are_inlined():
    large = function("large", *["cpy_r_x = cpy_r_x * 2"] * tuning.SMALL)
    texts = [caller("a", "plain"), caller("b", "large"), caller("c", "c"), PLAIN + large]
    copies, texts = tuning.inlined(texts)
    assert ["= inline_CPyDef_" in text for text in texts[:-1]] == [True, False, False]
    assert copies.index("inline_CPyDef_plain(double") < copies.index("inline_CPyDef_a(double")
    assert "inline_CPyDef_large" not in copies


def test_only_a_read_of_state_that_is_always_set_loses_its_check():
    def reading(name, owner):
        test = "if (unlikely(cpy_r_r0 == -113.0) && !(self->bitmap & 1)) {"
        raising = f"PyErr_SetString(PyExc_AttributeError, \"attribute 'height' of '{owner}' undefined\")"
        return function(name, f"{test}\n        {raising};\n    }}\n    cpy_r_r1 = cpy_r_r0 == -113.0")

    texts = [reading("ours", "MotorState"), reading("theirs", "JumpState"), caller("a", "ours"), caller("b", "theirs")]
    assert ["== -113.0" in text for text in tuning.pruned(texts)] == [False, True, False, True]


def test_only_a_choice_between_the_two_floats_compared_loses_its_branch():
    def choosing(kind, sign, otherwise):
        lines = [
            f"{kind} cpy_r_r1",
            f"cpy_r_r0 = cpy_r_x {sign} 0.5",
            "if (!cpy_r_r0) goto CPyL2",
            "cpy_r_r1 = cpy_r_x",
        ]
        return function("choice", *lines, f"goto CPyL3;\nCPyL2: ;\n    cpy_r_r1 = {otherwise};\nCPyL3: ")

    assert "cpy_r_r1 = lesser(cpy_r_x, 0.5);\n    goto CPyL3" in tuning.branchless(choosing("double", "<", "0.5"))
    assert "cpy_r_r1 = greater(cpy_r_x, 0.5);\n    goto CPyL3" in tuning.branchless(choosing("double", ">", "0.5"))
    for text in (choosing("int64_t", "<", "0.5"), choosing("double", "<=", "0.5"), choosing("double", "<", "0.25")):
        assert tuning.branchless(text) == text
