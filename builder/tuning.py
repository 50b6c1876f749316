"""Edits mypyc's C for speed. No edit changes an operation on a number, or what is raised."""

import re

FUNCTION = re.compile(r"^(\w[\w ]*[ *])(CPyDef_\w+)(\(.*\)) \{\n((?:(?!\}).*\n)*)\}", re.M)
CALLED = re.compile(r"\b([A-Za-z_]\w*) ?\(")
NATIVE_CALL = re.compile(r"\bCPyDef_\w+(?=\()")
CAST = re.compile(r"\((?:CPyPtr|u?int\d+_t|Py_ssize_t)\)")
# C's own words, and what handles an error but can't be the cause of one.
HARMLESS = re.compile(
    r"if|(un)?likely|offsetof|fabs|Py_TYPE|PyErr_Occurred|CPy_AddTraceback|CPy(Tagged)?_X?(INCREF|DECREF|DecRef)\w*"
    r"|CPyTagged_Is(Eq|Lt)_"
)
CHECK = re.compile(
    r"cpy_r_\w+ = (CPyDef_\w+)\(.*\);\n(?:    (?:cpy_r_\w+ = cpy_r_\w+\.f0|CPy\w*_DECREF\w*\(.*\));\n)*"
    r"    cpy_r_\w+ = (cpy_r_\w+ == -113\.0);"
)
# mypyc can't see that a dataclass sets all its fields, so it tests each read. Only footwork makes these two.
ALWAYS_SET = "(?:MotorState|BodyState)"
READ_CHECK = re.compile(
    rf"    if \(unlikely.*\n +PyErr_SetString\(.* of '{ALWAYS_SET}' undefined.*\n    \}}\n"
    r"((?:    cpy_r_\w+ = cpy_r_\w+\.f0;\n|    CPy_DECREF.*\n)*)(    cpy_r_\w+) = cpy_r_\w+ == -113\.0;"
)
SET_CHECK = re.compile(rf'    if \(unlikely.*\n +CPy_AttributeError\(.*"{ALWAYS_SET}".*\n +goto \w+;\n    \}}\n')
# Assignments, with those of all that it calls. Over three times as many gained nothing.
SMALL = 150

# These two Pythons add to half of a count and subtract from all of it, and a processor stalls on such a pair.
WHOLE_COUNTS = """#include <Python.h>
#if PY_MINOR_VERSION >= 12 && PY_MINOR_VERSION <= 13 && !defined(Py_GIL_DISABLED) && !defined(Py_REF_DEBUG)
static inline Py_ALWAYS_INLINE void whole_incref(PyObject *op) { if (!_Py_IsImmortal(op)) op->ob_refcnt++; }
#undef Py_INCREF
#define Py_INCREF(op) whole_incref((PyObject *)(op))
#endif
"""
# The usual case of some of mypyc's helpers, where the compiler can see it. Any other goes to the helper itself.
SHORTCUTS = """
static inline double inline_CPyFloat_Sqrt(double x) { return likely(x >= 0.0) ? sqrt(x) : CPyFloat_Sqrt(x); }
static inline double inline_CPyFloat_FromTagged(CPyTagged x) {
    return likely(CPyTagged_CheckShort(x)) ? (double)CPyTagged_ShortAsSsize_t(x) : CPyFloat_FromTagged(x);
}
static inline CPyTagged inline_CPyFloat_Floor(double x) {
    if (unlikely(!(fabs(x) < 1e9))) return CPyFloat_Floor(x);
    return (CPyTagged)((Py_ssize_t)x - ((double)(Py_ssize_t)x > x)) << 1;
}
static inline PyObject *inline_CPyList_GetItemInt64(PyObject *list, int64_t index) {
#ifndef Py_GIL_DISABLED
    if (likely((uint64_t)index < (uint64_t)PyList_GET_SIZE(list))) {
        Py_INCREF(PyList_GET_ITEM(list, index));
        return PyList_GET_ITEM(list, index);
    }
#endif
    return CPyList_GetItemInt64(list, index);
}
static inline PyObject *inline_CPyList_GetItem(PyObject *list, CPyTagged index) {
    if (unlikely(!CPyTagged_CheckShort(index))) return CPyList_GetItem(list, index);
    return inline_CPyList_GetItemInt64(list, CPyTagged_ShortAsSsize_t(index));
}
"""
# How mypyc writes `min` and `max`. A compiler often makes it a branch, which a processor can't predict.
CHOICE = re.compile(
    r"(\w+) = (\S+) ([<>]) (\S+);\n    if \(!\1\) goto (\w+);\n    (\w+) = \2;\n"
    r"(?=    goto (\w+);\n\5: ;\n    \6 = \4;\n\7: ;)"
)
# These two instructions give just what the conditions below them do, for a NaN or a zero of either sign too.
CHOICES = """
#if defined(__GNUC__) && defined(__x86_64__)
static inline double lesser(double a, double b) { __asm__("minsd %1, %0" : "+x"(a) : "xm"(b)); return a; }
static inline double greater(double a, double b) { __asm__("maxsd %1, %0" : "+x"(a) : "xm"(b)); return a; }
#else
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
#endif
"""
HELPER_CALL = re.compile(r"\b(?=CPy(?:Float_(?:Sqrt|FromTagged|Floor)|List_GetItem(?:Int64)?)\()")


def pruned(texts: list[str]) -> list[str]:
    """The same files, with no test for an error after a call or a read that can't have failed.

    mypyc marks an error in a float as -113.0, and tests for that after every call, even to `dot`. Each test has a
    path to the interpreter, which keeps values out of registers.
    """
    texts = [READ_CHECK.sub(r"\1\2 = 0;", SET_CHECK.sub("", text)) for text in texts]
    safe = _infallible(texts)

    def prune(check: re.Match[str]) -> str:
        return check[0].removesuffix(f"{check[2]};") + "0;" if check[1] in safe else check[0]

    return [CHECK.sub(prune, text) for text in texts]


def branchless(text: str) -> str:
    """The same file, with `min` and `max` of floats as calls to `CHOICES`, which it must have first."""

    def in_function(function: re.Match[str]) -> str:
        def choose(choice: re.Match[str]) -> str:
            test, first, sign, second, _, result, _ = choice.groups()
            if f"double {result};" not in function[4]:
                return choice[0]
            call = f"{'lesser' if sign == '<' else 'greater'}({first}, {second})"
            return f"{test} = {first} {sign} {second};\n    {result} = {call};\n"

        return CHOICE.sub(choose, function[0])

    return FUNCTION.sub(in_function, text)


def inlined(texts: list[str]) -> tuple[str, list[str]]:
    """Copies of the small functions, which every file must have first, and the files with calls to those.

    A vector goes to a function through memory, which costs more than most functions of vectors do.
    """
    functions = {function[2]: function for text in texts for function in FUNCTION.finditer(text)}
    # A constructor calls what only its own file can see.
    calls = {name: set(NATIVE_CALL.findall(each[4])) for name, each in functions.items() if "_setup(" not in each[0]}
    calls = {name: called for name, called in calls.items() if not name.endswith("_setup")}
    sizes: dict[str, int] = {}  # each after all that it calls
    while ready := [name for name, called in calls.items() if called <= sizes.keys()]:
        for name in ready:
            size = functions[name][4].count(" = ") + sum(sizes[each] for each in calls.pop(name))
            sizes |= {name: size} if size < SMALL else {}

    def redirected(body: str) -> str:
        return NATIVE_CALL.sub(lambda call: "inline_" * (call[0] in sizes) + call[0], HELPER_CALL.sub("inline_", body))

    def rewritten(function: re.Match[str], prefix: str = "") -> str:
        return f"{function[1]}{prefix}{function[2]}{function[3]} {{\n{redirected(function[4])}}}"

    copies = [f"static inline Py_ALWAYS_INLINE {rewritten(functions[name], 'inline_')}\n" for name in sizes]
    return SHORTCUTS + "".join(copies), [FUNCTION.sub(rewritten, text) for text in texts]


def _infallible(texts: list[str]) -> set[str]:
    """Only a call can set an error, so these are the functions that call nothing but each other."""
    calls = {
        function[2]: {name for name in CALLED.findall(function[4]) if not HARMLESS.fullmatch(name)}
        for text in texts
        for function in FUNCTION.finditer(text)
        if ")(" not in CAST.sub("", function[4])  # through a pointer
    }
    safe = set(calls)
    while unsafe := {name for name in safe if not calls[name] <= safe}:
        safe -= unsafe
    return safe
