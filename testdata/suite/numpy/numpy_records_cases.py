"""Arrays of strings, records and objects. Cases that give text, or take no input, run on the host alone."""

import copy

import numpy as np
import numpy.lib.recfunctions as rfn
from numpy_probe import after

TREE = [("kind", "U6"), ("age", "i4"), ("height", "f8")]
NESTED = [("id", "u1"), ("at", [("x", "f4"), ("y", ">f8")]), ("counts", "i2", (2,)), ("tag", "S3"), ("ok", "?")]
PADDED = {"names": ["a", "b"], "formats": ["u1", "<f8"], "offsets": [0, 8], "itemsize": 24}
POINT = [("x", float), ("y", float)]


def L():
    return np.array(["oak", "birch", "élm", "oak", "", "birches"])


def M():
    return np.array([["b", "aa", "c"], ["a", "cc", "b"]])


def B():
    return np.array([b"one", b"three", b"\xff"])


def T():
    return np.array([("oak", 30, 12.5), ("birch", 12, 9.75), ("oak", 12, 4.0), ("ash", 7, 2.25)], TREE)


def N():
    return np.array([(1, (0.5, 2.0), [3, 4], b"ab", True), (2, (1.5, -1e3), [5, 60], b"xyz", False)], NESTED)


def P():
    return np.array([(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)], POINT)


def O():  # noqa: E743
    return np.array([3, "a", None, (1, 2)], dtype=object)


def changed(x, change):
    change(x)
    return repr(x)


def put(x, key, value):
    x[key] = value


def about(dtype):
    return repr(dtype), str(dtype), dtype.kind, dtype.char, dtype.name, dtype.str, dtype.itemsize, dtype.byteorder, dtype.isnative


INPUTS = {"labels": L, "trees": T, "nest": N, "points": P}
HELD = "labels trees nest points"
EXEMPT = {"It is a random generator": "old new"}

CASES = [
    lambda: [about(np.dtype(each)) for each in ("U5", ">U2", "S3", "a3", str, bytes, "V4", object, "O", ">f8", ">i1")],
    lambda: [about(np.dtype(each)) for each in (TREE, NESTED, PADDED, "i4, (2,3)f8, 3u1, S2", "f8,", (float, 3), (str, 4))],
    lambda: [about(np.dtype(each, align=True)) for each in ("u1,f8,i2", NESTED[:2])],
    lambda: [np.dtype(each).descr for each in (TREE, NESTED, PADDED, "f4", "U2")],
    lambda: repr(dict(np.dtype(NESTED).fields)),
    lambda: repr(np.dtype({"b": ("f4", 4), "a": ("i4", 0)})),
    lambda: repr(np.dtype({"names": ("a", "b"), "formats": ("S1", float)})),
    lambda: repr([np.dtype(TREE)["age"], np.dtype(TREE)[0], np.dtype(TREE)[["height", "kind"]], len(np.dtype(TREE))]),
    lambda: repr([np.dtype(NESTED)["counts"].shape, np.dtype(NESTED)["counts"].base, np.dtype(NESTED)["counts"].subdtype]),
    lambda: [np.dtype(TREE) == TREE, np.dtype(TREE) == np.dtype(POINT), np.dtype("U3") == "<U3", np.dtype("U3") == "U4"],
    lambda: [np.dtype("U3") == str, np.dtype(float) == "U3", np.dtype(">f8") == float, np.dtype(object) == object, np.dtype("U3") != float],
    lambda: repr([np.dtype(NESTED).newbyteorder(), np.dtype("f4").newbyteorder(">"), np.dtype(">u2").newbyteorder("=")]),
    lambda: len({np.dtype(TREE), np.dtype(TREE), np.dtype("U1"), np.dtype("<U1")}),
    lambda: np.dtype([("a", int), ("a", float)]),
    lambda: np.dtype([("a", "nonsense")]),
    lambda: np.dtype([("a",)]),
    lambda: np.dtype(">"),
    lambda: [np.issubdtype(L().dtype, each) for each in (np.str_, np.bytes_, np.number, np.character, np.flexible, np.floating, object)],
    lambda: [np.issubdtype(T().dtype, np.void), np.issubdtype(float, np.str_), np.issubdtype(int, object), L().dtype.type is np.str_],
    lambda: repr([np.promote_types("U3", "S5"), np.promote_types("U3", int), np.result_type(L(), M()), np.result_type("S2", "f4")]),
    lambda: [np.can_cast("U3", "U5"), np.can_cast("U5", "U3"), np.can_cast("U3", float), np.can_cast("U5", "U3", "same_kind")],
    lambda: [repr(each) for each in (L(), M(), B(), T(), N(), O())],
    lambda: [str(each) for each in (L(), M(), B(), T(), N(), O(), T()[0], N()[1], np.array("a"), T().reshape(2, 2))],
    lambda: [repr(each) for each in (np.array("ab"), L()[:0], T()[:0], np.zeros((0, 2), "S2"), T()[1], np.zeros((), POINT))],
    lambda: repr(np.arange(2000).astype("U4")) + repr(np.zeros(2000, POINT)) + repr(np.array(["x" * 90, "y"])),
    lambda: f"{L()} {L()[0]:>5} {np.array('a'):>3} {T()[0]}",
    lambda: [(isinstance(x, np.ndarray), x.shape, x.ndim, x.size, x.itemsize, x.nbytes, len(x)) for x in (L(), M(), T(), N())],
    lambda: [each.tolist() for each in (L(), M(), B(), T(), O(), np.array("a"), np.zeros((2, 0), "U1"))],
    lambda: repr(N().tolist()),
    lambda: [repr(np.array(each)) for each in ([1, "a"], [1.5, "a"], [True, "a"], [b"a", "bc"], ["", ""], [M(), M()])],
    lambda: [repr(np.array(*each)) for each in (([1, 22], str), (["abc"], "U2"), (["a"], "S"), ([b"a"], "U"), ([], str), ([None, 1.5], "U4"))],
    lambda: [np.array(["1.5", " 2 ", "nan", "1e3"], float), np.array([["1", "2"]], np.int8), np.array([b"3"], int), np.array("4", float)],
    lambda: [repr(each) for each in (np.array([None, 1.5]), np.array(["a", None]), np.full(2, None), np.array({"a": 1}), np.array([1, None], float))],
    lambda: [changed(np.zeros(2), lambda a: put(a, key, value)) for key, value in ((0, "1.5"), (..., ["1", 2]), (..., np.array(["3", "4"])), (..., O()[:1]))],
    lambda: [np.asfarray(["1.5"]), np.asfarray([1]), np.array(["1+2j"], complex), changed(P(), lambda t: put(t, 0, ("7", 8)))],
    lambda: np.array(["a", ["b", "c"]]),
    lambda: np.array([["a"], ["b", "c"]]),
    lambda: np.array(["a"], float),
    lambda: np.array(["é"], "S"),
    lambda: [repr(make(2, dtype)) for make in (np.zeros, np.ones) for dtype in (str, "S2", TREE, NESTED, object, (float, 2))],
    lambda: [repr(np.full((1, 2), "ab")), repr(np.full(2, "abc", "U2")), repr(np.full_like(L(), 0)), repr(np.zeros_like(T()))],
    lambda: repr([np.empty(2, object), np.empty_like(O()), np.empty(1, "U2").shape]),
    lambda: repr(np.array([[(1, 2)], [(3, 4)]], POINT)) + repr(np.array((1, 2), POINT)) + repr(np.array([1, 2], POINT)),
    lambda: repr(np.array([T()[2], T()[0]])) + repr(np.array(list(T()), TREE)) + repr(np.array(T()[0])),
    lambda: repr(np.array([("1.5", 2)], [("x", float), ("n", "U3")])) + repr(np.array([("abc", 1)], [("s", str), ("n", int)])),
    lambda: repr(np.array([(1, 2), (3, 4)], [("a", int, 2), ("b", object)])),
    lambda: np.array([(1, 2, 3)], POINT),
    lambda: repr(np.fromiter(((i, i / 2) for i in range(3)), POINT)) + repr(np.fromiter("abc", "U1")),
    lambda: [repr(each.astype(str)) for each in (np.array([1, -20]), np.array([0.1, 1e20]), np.float32([0.1]), np.array([True]), np.array([1j]))],
    lambda: [repr(L().astype("U2")), repr(M().astype("S")), repr(B()[:2].astype(str)), repr(L().astype(object)), repr(O()[:2].astype(str))],
    lambda: [np.array([["1", "2.5"]]).astype(float), np.array(["7", "-1"]).astype(np.int16), np.array([1, 2.5], object).astype(float)],
    lambda: np.array(["1.5"]).astype(int),
    lambda: repr(T().astype([("a", "S2"), ("b", float), ("c", int)])) + repr(np.arange(2).astype(POINT)) + repr(P().astype(object)),
    lambda: T().astype(float),
    lambda: repr([L()[0], L()[-1], M()[1, 2], B()[2], L()[np.int64(1)], O()[3], L()[1:2].item(), M().item(1), T()[0].item(), T()[1].tolist()]),
    lambda: repr([type(L()[0]) is np.str_, type(L()[0].item()), type(B()[0].tolist()), isinstance(B()[0], bytes), L()[1].dtype, np.array(["1.5"])[0].astype(float)]),
    lambda: [repr(each) for each in (L()[::-2], M()[:, 1], M()[..., None], M()[[1, 0], [0, 2]], M()[M() > "b"], L()[[]], M()[0, 0, ...])],
    lambda: L()[6],
    lambda: L()[0, 0],
    lambda: T()[4],
    lambda: T()["weight"],
    lambda: [T()["age"], T()[1]["height"], T()[1][1], T()["age"][2], N()["at"]["x"], N()["counts"], N()[1]["counts"], N()[1]["at"]["x"]],
    lambda: [repr(each) for each in (T()["kind"], T()[["height", "kind"]], T()[T()["age"] == 12], T()[[3, 0]], T()[1:3], N()["at"], T()[0][["age"]])],
    lambda: [(str(kind), age + height) for kind, age, height in T()],
    lambda: repr([list(L()), [row.tolist() for row in M()], list(M().flat), len(T()[0]), tuple(T()[0]), isinstance(T()[0], np.void), list(reversed(L()))]),
    lambda: dict(zip(T()["kind"], T()["age"].tolist())),
    lambda: [changed(L(), lambda a: put(a, key, value)) for key, value in ((0, "a much longer one"), (slice(2), ["p", "q"]), ([1, 3], 12), (..., b"z"))],
    lambda: [changed(L(), lambda a: put(a, a == "oak", "ash")), changed(M(), lambda a: put(a.T[0], 1, "z")), changed(M(), lambda a: a.fill("k"))],
    lambda: [changed(T(), lambda t: put(t, key, value)) for key, value in ((0, ("elm", 1, 2)), ("age", 5), ("kind", list("wxyz")), (slice(2), T()[2:]))],
    lambda: [changed(T(), lambda t: put(t, ["age", "height"], (1, 2))), changed(T(), lambda t: put(t, 0, t[3])), changed(P(), lambda t: put(t, 1, 9))],
    lambda: [changed(T(), lambda t: put(t[1], "kind", "fir")), changed(T(), lambda t: put(t["age"], 0, -1)), changed(T(), lambda t: put(t[1:]["kind"], 0, "k"))],
    lambda: [changed(T(), lambda t: put(t[np.argmin(t["age"])], 2, 0.5)), changed(T(), lambda t: put(t[[0]], "age", 0)), changed(T(), lambda t: put(t.copy(), "age", 0))],
    lambda: [changed(N(), lambda t: put(t["at"], "y", 7)), changed(N(), lambda t: put(t[0]["counts"], 1, 9)), changed(N(), lambda t: put(t, "counts", [1, 2]))],
    lambda: changed(T(), lambda t: [put(row, "height", row["age"] * 2) for row in t]),
    lambda: changed(T(), lambda t: t["height"].__imul__(2)) + changed(P(), lambda t: put(t, ["x", "y"], t[["y", "x"]])),
    lambda: changed(P(), lambda t: setattr(t.dtype, "names", ("u", "v"))) + changed(L(), lambda a: setattr(a, "shape", (2, 3))),
    lambda: [changed(O(), lambda a: put(a, 0, [1, 2])), changed(O(), lambda a: put(a[1:], slice(2), 0)), changed(O(), lambda a: put(a[[0]], 0, 0))],
    lambda: changed(L(), lambda a: (a.setflags(write=False), put(a, 0, "x"))),
    lambda: [L() == "oak", L() != "oak", "oak" == L(), L() < "birches", L() >= "oak", L() <= "", L() > L()[::-1], M() == ["b", "cc", "c"], B() == b"one"],
    lambda: [L() == 1, L() != None, np.equal(L(), "oak"), np.less("c", M()), np.array("a") == "a", L() == "oak" * 5, B() == "one"],  # noqa: E711
    lambda: L() < 1,
    lambda: L() == ["a", "b"],
    lambda: [T() == T()[::-1], T() != T()[0], T()[0] == T()[0], N() == N(), O() == "a", "oak" in L(), "fir" in L(), T()[1] in T()],
    lambda: T() < T(),
    lambda: T() == P(),
    lambda: [np.array_equal(L(), L()), np.array_equal(M(), [["b"]]), np.array_equal(T(), T()), np.array_equal(np.array("a"), "a"), np.array_equal("a", 1), np.testing.assert_array_equal(L()[:1], ["oak"])],
    lambda: np.testing.assert_array_equal(L(), L()[::-1]),
    lambda: [bool(np.array("")), bool(np.array(["a"])), float(np.array("1.5")), np.nonzero(L())],
    lambda: bool(L()),
    lambda: L() + L(),
    lambda: np.sum(np.array(["1"])),
    lambda: np.mean(np.array(["1"])),
    lambda: np.sqrt(np.array(["1"])),
    lambda: T() * 2,
    lambda: T().mean(),
    lambda: repr([np.unique(each, return_index=True, return_inverse=True, return_counts=True) for each in (L(), M(), B(), T(), L()[:0])]),
    lambda: repr([np.unique(["b", "a", "b"]), np.unique(M()[[0, 1, 0]], axis=0), np.unique(T()[["kind"]])["kind"], np.unique(np.array([2, 1, 2], object))]),
    lambda: repr([np.sort(L()), np.sort(M(), 0), np.sort(M(), None), np.sort(T()), np.sort(B()), np.sort(N()[::-1]), np.sort(np.array(["b", "a"], object))]),
    lambda: [np.argsort(L(), kind="stable"), M().argsort(), np.lexsort((T()["height"], T()["kind"])), T().argsort(order="age")],
    lambda: [repr(np.sort(T(), order=order)) for order in ("height", ["age", "height"], ("age",))] + [changed(T(), lambda t: t.sort(order="age")), changed(L(), lambda a: a.sort())],
    lambda: np.sort(T(), order="weight"),
    lambda: np.sort(np.arange(3), order="a"),
    lambda: [np.isin(L(), ["oak", "fir"]), np.isin(M(), "b", invert=True), np.in1d(["x", "oak"], L()), np.isin(T(), T()[:2]), np.isin(L(), [])],
    lambda: repr([np.intersect1d(L(), ["oak", "a"]), np.union1d(M(), ["z"]), np.setdiff1d(L(), ["oak"]), np.setxor1d(M(), ["a", "q"])]),
    lambda: [np.searchsorted(np.sort(L()), ["oak", "c", "zz", ""]), np.sort(L()).searchsorted("oak", "right"), np.searchsorted(np.sort(T()), T()[:2])],
    lambda: repr([np.where(L() == "oak", "yes", "no"), np.where(M() > "b", M(), "-"), np.where([True, False], T()[:2], T()[2:]), np.where(L() == "oak")]),
    lambda: repr([np.select([L() == "oak", L() < "c"], ["tall", "pale"], "other"), np.where([True, False], O()[:2], 0), np.choose([1, 0], ["a", "bc"])]),
    lambda: repr([np.concatenate([L(), ["a long label"]]), np.concatenate([M(), M()], 1), np.concatenate([T(), T()[:1]]), np.concatenate([O(), [1]])]),
    lambda: repr([np.append(M(), "z"), np.append(T()[:1], T()[2]), np.column_stack([L()[:2], [1.5, 2]]), np.vstack([M(), ["x", "y", "z"]]), np.stack([P(), P()], 1)]),
    lambda: repr([np.hstack([B(), B()]), np.r_[L()[:1], L()[:1]], np.c_[L()[:2], L()[:2]], np.insert(L(), 1, "fir"), np.delete(T(), [0, 2]), np.insert(P(), 0, (7, 8))]),
    lambda: np.concatenate([T(), P()]),
    lambda: np.concatenate([L(), M()]),
    lambda: repr([M().T, M().reshape(-1, 2), M().ravel("F"), M().flatten(), M()[None].squeeze(), np.expand_dims(T(), 0), np.swapaxes(M(), 0, 1), N().reshape(2, 1).T]),
    lambda: repr([np.flip(M()), np.roll(L(), 2), np.tile(L()[:2], (2, 1)), np.repeat(["a", "b"], [2, 1]), np.repeat(P(), 2), np.take(L(), [1, 0]), np.rot90(M())]),
    lambda: repr([np.split(L(), 2), np.array_split(T(), 3), np.atleast_2d(L()), np.broadcast_to(L()[:1], (2, 2)), np.compress([0, 1], T()), np.resize(M(), 4)]),
    lambda: repr([np.take_along_axis(M(), M().argsort(), 1), np.meshgrid(["a", "b"], [1]), np.asfortranarray(M()), np.atleast_1d(T()[0]), np.diag(M()), M().diagonal()]),
    lambda: L().reshape(4),
    lambda: repr([copy.deepcopy(T()), copy.copy(L()), T()[0].copy(), np.copy(O()), np.shape(T()), np.ndim("a"), np.size(M()), list(np.ndenumerate(M()[:1]))]),
    lambda: repr([np.vectorize(str.upper)(np.array(["a", "b"])), np.vectorize(len)(L()), np.vectorize({"a": 1.5}.get)(["a"]), np.apply_along_axis("".join, 1, M())]),
    lambda: [(np.shares_memory(t, t["age"]), np.shares_memory(t[:2], t[2:])) for t in [T()]] + [np.shares_memory(a, a[1:]) for a in [L()]] + [np.shares_memory(L(), L()), M().strides, M().T.flags.f_contiguous],
    lambda old, new: repr([old.permutation(L()), new.choice(L(), 3), new.permutation(T()), changed(L(), old.shuffle), changed(T(), new.shuffle), old.choice(M()[0])]),
    lambda: [each.tobytes() for each in (L()[:2], B(), T()[:1], N(), np.zeros(1, PADDED), M().T, np.array(["é"], ">U1"), T()[1])],
    lambda: repr([np.frombuffer(N().tobytes(), NESTED), np.frombuffer(b"abcdef", "S2", 2, 1), np.frombuffer(b"\0\1\0\2", ">u2").tolist(), np.frombuffer(bytes(8), "V4").tolist()]),
    lambda: [P().view(float), P().view((float, 2)), P().view(np.float64).reshape(-1, 2), L()[:1].view(np.uint32), B().view(np.uint8), T()[:1].view("u1")],
    lambda: repr([np.arange(4.0).view(POINT), np.arange(4.0).reshape(2, 2).view(POINT), np.array(["ab", "cd"]).view("U1"), P().view("f8,f8"), P().view(complex)]),
    lambda: changed(np.array([[3, 1], [1, 2], [1, 0]]), lambda a: a.view("i8,i8").sort(order=["f1"], axis=0)),
    lambda: [repr(r) + repr(r[0]) + repr(r.kind) + repr(r[1:].age) + repr(r[2].height) + str(r) for r in [T().view(np.recarray)]],
    lambda: changed(T().view(np.recarray), lambda r: (setattr(r, "age", 1), setattr(r[0], "kind", "fir"), put(r.height, 1, 0))),
    lambda: repr([np.rec.fromarrays([["a", "bc"], [1, 2]], names="s,n"), np.rec.array([(1, 2.5)], names=["i", "x"]), np.rec.fromrecords([(1, "a")], formats="i2,S2")]),
    lambda: repr([np.rec.array(P()), np.recarray(2, POINT).shape, np.asarray(P().view(np.recarray))["x"], N().view(np.recarray).at.x, P().view(np.recarray).copy().x]),
    lambda: [rfn.structured_to_unstructured(T()[["age", "height"]]), rfn.structured_to_unstructured(N()[["at", "counts"]], dtype=np.float32)],
    lambda: repr([rfn.unstructured_to_structured(np.eye(2), names=["a", "b"]), rfn.unstructured_to_structured(np.eye(3), np.dtype("i1,2f4"))]),
    lambda: repr([rfn.append_fields(P(), "z", [7, 8, 9], usemask=False), rfn.drop_fields(T(), "age"), rfn.rename_fields(P(), {"x": "u"}), rfn.repack_fields(T()[["height"]])]),
    lambda: repr([getattr(np.char, name)(L()) for name in ("upper", "lower", "title", "capitalize", "strip", "str_len", "isalpha", "isdigit")]),
    lambda: repr([np.char.add(L(), "s"), np.char.add("x", M()), np.char.multiply(M(), 2), np.char.replace(L(), "b", "BB"), np.char.zfill(M(), 3), np.char.mod("%.1f", [1, 2])]),
    lambda: repr([np.char.startswith(L(), "b"), np.char.endswith(L(), "h", end=5), np.char.find(L(), "k"), np.char.count(L(), "i"), np.char.strip(L(), chars="ok")]),
    lambda: repr([np.char.split(["a b", "c"]), np.char.split(["a,b,c"], maxsplit=1, sep=","), np.char.join("-", L()), np.char.partition(["a=b"], "=")]),
    lambda: repr([np.char.encode(L(), "utf-8"), np.char.decode(B(), encoding="latin-1"), np.char.upper(B()), np.char.equal(["a "], "a"), np.char.upper(L()[:0])]),
    lambda: np.char.upper([1]),
    lambda labels, v: v[labels[:4] == "oak"].sum(),
    lambda labels, v: np.where((labels[:4] != "oak") & (labels[:4] < "c"), v, 0),
    lambda labels, v: v[np.unique(labels, return_inverse=True)[1][:4] % 4],
    lambda labels, v: v * np.isin(labels[:4], ["oak", "élm"]),
    lambda labels, v: sum([{"oak": 2, "birch": 3}.get(label, 1) * each for label, each in zip(labels, v)]),
    lambda labels, v: labels[np.argmax(v)] == "oak",
    lambda labels, v: (labels[:4][v > 1] == "oak").sum(),
    lambda labels, v: v * np.char.startswith(labels[:4], "b") + np.char.str_len(labels)[:4],
    lambda labels, v: (np.where(v > 1, "big", labels[:4]) == "big") * v,
    lambda trees, v: trees["height"] * v + trees["age"],
    lambda trees, v: (trees[trees["kind"] == "oak"]["height"] * v[0]).sum(),
    lambda trees, v: trees[np.argmax(v)]["height"] * v,
    lambda trees, v: sum([age * height * v[0] for kind, age, height in trees if kind != "ash"]),
    lambda trees, v: np.sort(trees, order="height")["age"] * v,
    lambda trees, v: after(trees["height"], put(trees, "height", v * v)),
    lambda trees, v: after(trees["height"], put(trees, 1, ("fir", 3, v[0] ** 2))),
    lambda trees, v: np.concatenate([trees, trees[:1]])["height"][1:] * v,
    lambda trees, v: trees.view(np.recarray).height * v,
    lambda nest, v: nest["at"]["y"] * nest["counts"][:, 1] * v[:2],
    lambda points, v: points.view((float, 2)) @ v[:2],
    lambda v: np.rec.fromarrays([v, v * v], names="a,b").b + np.recarray(4, POINT).size,
    lambda points, v: rfn.structured_to_unstructured(points) @ v[:2],
    lambda v: v.view(POINT)["y"] ** 2,
    lambda v: np.array([(v[0], v[1] * v[2]), (1, v[3])], POINT)["y"],
]  # fmt: skip
