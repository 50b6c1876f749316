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
