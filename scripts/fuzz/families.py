"""The grammar of stateful programs, in families of features. `stateful.py` says how to read the templates.

A tensor is a vector of two float64. No operation on floats magnifies an error, so that long loops can be compared.
"""

from dataclasses import dataclass, field

Rules = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Family:
    """Each of `sorts` gets variables, whose first values are drawn from the rule `new_SORT`.

    The caller runs statements of the rule `between`, where `kept_SORT` and `self.SORT` are its own values.
    """

    rules: Rules
    sorts: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()  # The sorts whose identity `is` may test.
    header: list[str] = field(default_factory=list)


def _each(text: str) -> list[str]:
    """Templates, one to a line. A line that starts with `|` continues the one above."""
    lines = [line.strip() for line in text.strip().splitlines()]
    return "\0".join(lines).replace("\0|", "\n").split("\0")


BASE = Family(
    sorts=("tensor", "int"),
    rules={
        "real": ["0.31", "-0.62", "0.83", "-0.17", "0.57", "-0.94"],
        "bit": ["0", "1"],
        "digit": ["0", "1", "2", "3"],
        "new_tensor": ["(x * $real)", "(x * $real)", "vector($real, $real)"],
        "new_int": ["$digit"],
        "tensor": _each("""
            (x * $real)
            ($tensor * $real)
            ($tensor * 0.5 + x * $real)
            ops.sin($tensor * 0.5 - $tensor * 0.4 + $real)
            (x * ($int % 5 * 0.2 + 0.1))
        """),
        "int": ["k", "$digit", "($int + 1) % 7", "($int + $int) % 5"],
        "condition": ["k > $digit", "$int % 2 == $bit"],
        "digest": ["$tensor_slot"],  # A tensor that depends on much of the state.
        "statement": ["h = (h * 31 + $int) % 10007", "tensor_a = tensor_a * 0.5 + $tensor * 0.4"],
        "compound": _each("""
            if $condition:
            |    $block
            for i# in range($digit + 1):
            |    $loop
            for i# in range(k):
            |    $loop
            for i# in range($many):
            |    $long_loop
            if $condition:
            |    $exit
        """),
    },
)

# What depends on the values in tensors. `n` is a small integer tensor.
RUN_TIME = Family(
    rules={
        "int": ["int(n)"],
        "condition": _each("""
            x[0] > 0.0123
            x[1] > 0.0123
            x[$bit] < 0.4
            n > $digit
            $tensor[$bit] > 0.0123
            $tensor.sum() < 0.2345
            ($condition and $condition)
            ($condition or $condition)
        """),
        "depth": ["n", "n"],
        "compound": _each("""
            if $condition:
            |    $block
            if $condition:
            |    $block
            |else:
            |    $block
            for i# in range(n):
            |    $loop
            for i# in range(n):
            |    $loop
            |else:
            |    $block
            i# = 0
            |while i# < 4 and $condition:
            |    i# += 1
            |    $loop
            left#, i# = n, 0
            |while left# > 0:
            |    left#, i# = left# - 1, i# + 1
            |    $loop
        """),
    },
)


def _lists(sort: str, item: str) -> Family:
    rules = {
        "new_LIST": ["[$new_ITEM]", "[$new_ITEM]", "[$new_ITEM]", "[$new_ITEM, $new_ITEM]", "[$new_ITEM] * 2", "[]"],
        "LIST": _each("""
            [$ITEM]
            list($LIST)
            $LIST[:]
            $LIST[::-1]
            ($LIST + $LIST)[-4:]
            ($LIST[1:] + [$ITEM])
            [$ITEM for _ in $LIST]
            [each for each in $LIST]
            [$LIST, $LIST][$int % 2]
            [*$LIST[-2:], $ITEM]
            [each for each, _ in zip($LIST, $LIST)]
            ($LIST or $LIST)
            copy.copy($LIST)
        """),
        "ITEM": ["$LIST[-1]", "$LIST[0]", "$LIST1[$int % len($LIST1)]"],
        "int": ["len($LIST)"],
        "condition": ["len($LIST) > $digit"],
        "statement": _each("""
            $LIST.append($ITEM)
            $LIST_slot.append($ITEM)
            $LIST_slot.append($ITEM)
            $LIST_slot += [$ITEM]
            $LIST_slot.extend($LIST[:2])
            $LIST_slot.insert($bit, $ITEM)
            $LIST_slot[-1] = $ITEM
            $LIST_slot[0] = $ITEM
            $LIST_slot[:] = $LIST
            $LIST_slot.reverse()
            $LIST_slot[1:2] = [$ITEM, $ITEM]
            $LIST_slot1[0], $LIST_slot1[-1] = $LIST_slot1[-1], $LIST_slot1[0]
            $LIST_slot1.clear()
            |$LIST_slot1.append($ITEM)
            del $LIST_slot[2:]
            $LIST_slot = list($LIST_slot)
            if len($LIST_slot1) > 1:
            |    $ITEM_slot = $LIST_slot1.pop(-$bit)
            if len($LIST_slot1) < 6:
            |    $LIST_slot1.append($ITEM)
        """),
        "compound": _each("""
            for i#, item# in enumerate($LIST[:4]):
            |    $loop ITEM=item#
            for i#, item# in zip(range(5), $LIST_slot):
            |    $loop ITEM=item#
        """),
        "between": ["kept_LIST.append($new_ITEM)", "del self.LIST[1:]", "kept_LIST[-1:] = [$new_ITEM]"],
    }
    if item == "tensor":
        rules["LIST"] += ["[each * $real for each in $LIST]"] * 2
        rules["digest"] = ["(sum($LIST_slot1, x) / (len($LIST_slot1) + 1))"] * 3
        rules["ITEM"] += ["$digest"]
    else:
        rules["condition"] += ["$ITEM in $LIST", "$LIST == $LIST"]
        rules["ITEM"] += ["sum($LIST) % 7", "max($LIST, default=0)", "$LIST.count($ITEM)"]
        rules["statement"] += ["$LIST_slot.sort()", "$LIST_slot = [each for each in $LIST if each != $ITEM] + [1]"]

    def named(text: str) -> str:
        return text.replace("LIST", sort).replace("ITEM", item)

    return Family({named(name): list(map(named, each)) for name, each in rules.items()}, (sort,), (sort,))


LISTS = _lists("list", "tensor")

DICTS = Family(
    sorts=("table",),
    shared=("table",),
    rules={
        "new_table": ["{'p': $new_tensor, 'q': $new_tensor}", "{'q': $new_tensor, 'p': $new_tensor}"],
        "key": ["'p'", "'q'"],
        "table": _each("""
            {'p': $tensor, 'q': $tensor}
            dict($table)
            $table.copy()
            {**$table, $key: $tensor}
            {key: each * $real for key, each in $table.items()}
        """),
        "tensor": ["$table[$key]", "$table.get('r', $tensor)", "list($table.values())[$bit]"],
        "int": ["len($table)"],
        "tensor_slot": ["$table_slot[$key]"],
        "between": ["kept_table[$key] = $new_tensor", "self.table.setdefault('r', x)"],
        "statement": _each("""
            $table_slot[$key] = $tensor
            $table_slot[$key] = $tensor
            $table_slot['p' if $condition else 'q'] = $tensor
            $table_slot.update($table)
            $table_slot.update(p=$tensor)
            $table_slot1[$key1] = $table_slot1.pop($key1)
            $table_slot.setdefault('r', $tensor)
            $table_slot.pop('r', None)
        """),
    },
)

OBJECTS = Family(
    sorts=("box",),
    shared=("box",),
    rules={
        "new_box": ["Box($new_tensor)"],
        "box": _each("""
            Box($tensor)
            $box.put($tensor)
            ($box.link or $box)
            ($box, $box)[$int % 2]
            copy.copy($box)
        """),
        "tensor": ["$box.item"],
        "int": ["$box.count"],
        "tensor_slot": ["$box_slot.item"],
        "between": ["kept_box.put($new_tensor)", "self.box.link = kept_box"],
        "condition": ["$box.link is None"],
        "statement": _each("""
            $box_slot.item = $tensor
            $box_slot.put($tensor)
            $box.count += 1
            $box_slot.link = $box_slot
            $box_slot.link = None
        """),
    },
)

# Containers of containers, so that an alias can hide one level down.
ROWS = Family(
    sorts=("rows",),
    shared=("rows",),
    rules={
        "new_rows": ["[$new_list, $new_list]", "[$new_list] * 2"],
        "rows": _each("""
            [$list, $list]
            list($rows)
            $rows[::-1]
            [list(each) for each in $rows]
            copy.deepcopy($rows)
        """),
        "list": ["$rows[$int % 2]"],
        "list_slot": ["$rows_slot[$bit]", "$rows_slot[$int % 2]"],
        "statement": ["$rows_slot.reverse()", "$rows_slot1.append($rows_slot1.pop(0))", "$rows[$bit].append($tensor)"],
    },
)

# Functions as values: each has a cell of its own, or shares the variables around it.
CLOSURES = Family(
    sorts=("closure",),
    header=_each("""
        def averager(total):
        |    def add(y):
        |        nonlocal total
        |        total = total * 0.5 + y * 0.4
        |        return total
        |    return add
    """),
    rules={
        "new_closure": ["averager($new_tensor)", "averager($new_tensor)", "ops.sin", "(lambda y: y * $real)"],
        "closure": _each("""
            averager($tensor)
            (lambda y, z=$tensor: y * 0.5 + z * 0.4)
            (lambda y: y * 0.5 + tensor_a * 0.4)
        """),
        "tensor": ["$closure($tensor)"] * 2,
        "statement": ["$tensor_slot = $closure_slot($tensor)"] * 2,
    },
)

# What the caller changes between calls, which compiled code must notice.
GLOBALS = Family(
    header=_each("""
        SCALE, ACTIVATION, COUNT, MARKED = 0.5, ops.cos, 0, set()
        class Settings:
        |    rate = 0.25
        |    def applied(self, y):
        |        return y * self.rate
        SETTINGS, OTHER = Settings(), Settings()
        def counted():
        |    global COUNT
        |    COUNT += 1
        |    return COUNT
    """),
    rules={
        "tensor": ["($tensor * SCALE)", "ACTIVATION($tensor)", "SETTINGS.applied($tensor)", "ops.tanh($tensor)"],
        "int": ["COUNT", "counted()"],
        "condition": ["id(SETTINGS) in MARKED", "hasattr(SETTINGS, 'extra')", "'rate' in vars(SETTINGS)"],
        "statement": ["counted()", "SETTINGS.rate = $real", "Settings.rate = $real", "OTHER.extra = $int"],
        "between": 2 * _each("""
            SCALE = $real
            ACTIVATION = ops.sin
            SETTINGS.rate = $real
            Settings.rate = $real
            Settings.applied = lambda self, y: y * $real
            SETTINGS, OTHER = OTHER, SETTINGS
            MARKED.add(id(SETTINGS))
            ops.tanh = ops.cos
        """),
    },
)

PARAMETERS = Family(
    sorts=("weight",),
    shared=("weight",),
    header=[f"W{i} = Parameter(vector(0.{i + 2}, -0.4), name='w{i}')" for i in range(3)],
    rules={
        "new_weight": ["W0", "W1", "W2"],
        "weight": ["$new_weight", "[W0, W1, W2][$int % 3]"],
        "tensor": ["($weight * $real)"] * 2,
        "between": ["ops.assign($new_weight, $new_tensor)"],
        "statement": _each("""
            ops.assign($weight, $tensor)
            ops.assign($weight_slot, $weight * 0.5 + $real)
            ops.assign_add($weight, vector(0.03125, -0.0625))
            $weight[$bit] = $tensor[$bit]
        """),
    },
)

# Writes in place, which make a tensor's identity matter.
TENSORS = Family(
    shared=("tensor",),
    rules={
        "statement": _each("""
            $tensor_slot[$bit] = $real
            $tensor[$bit] *= 0.5
            $tensor[$int % 2] = $tensor[$bit] * $real
            $tensor_slot[:] = $tensor * $real
            $tensor_slot += x * 0.015625
        """),
        "between": ["kept_tensor[$bit] = $real"],
    },
)

EXCEPTIONS = Family(
    rules={
        "error": ["Stop()", "Stop($int)", "Stop($tensor * 0.5)", "ValueError", "IndexError('raised')"],
        "caught": ["Stop", "(Stop, ValueError)", "(IndexError, ZeroDivisionError)", "(LookupError, RuntimeError)"],
        "raise": _each("""
            if $condition:
            |    raise $error
            if $condition:
            |    raise Stop($int)
            $tensor_slot = x * $tensor[$int - 1] * 0.5
            $tensor_slot = x * $tensor[$depth - 1] * 0.5
            $tensor_slot = $list[$int]
            $int_slot = 6 // $int
            $int_slot = (4, 0, 2)[$int]
        """),
        "statement": ["$raise"],
        "compound": _each("""
            try:
            |    $block
            |    $raise
            |except $caught:
            |    $block
            try:
            |    $raise
            |    $block
            |except $caught:
            |    $block
            |else:
            |    $block
            try:
            |    $block
            |    $raise
            |finally:
            |    $block
            try:
            |    $block
            |except Stop as error#:
            |    h += len(error#.args)
            |    $block
            |    if $condition:
            |        raise
            |except $caught:
            |    $block
            |finally:
            |    $block
        """),
    },
)

CONTEXTS = Family(
    rules={
        "compound": _each("""
            class Scope#:
            |    def __enter__(scope):
            |        $nonlocal
            |        $plain_block
            |    def __exit__(scope, kind, error, traceback):
            |        $nonlocal
            |        $plain_block
            |        return kind is Stop and k > $digit
            |with Scope#():
            |    $block
            |    $raise
            @contextlib.contextmanager
            |def scope#():
            |    $nonlocal
            |    saved# = $tensor_slot1
            |    try:
            |        yield $tensor
            |    finally:
            |        $tensor_slot1 = saved#
            |        $plain_block
            |with scope#() as entered#:
            |    $block tensor=entered#
            with contextlib.suppress(Stop, IndexError):
            |    $block
            |    $raise
            |    $block
        """),
        "raise": ["if $condition:\n    raise Stop()"],
    },
)

GENERATORS = Family(
    rules={
        "tensor": ["(sum(x * 0.1 * j for j in range($digit)) + $tensor * 0.5)"],
        "condition": ["any($condition for _ in range(2))", "all(each[0] > -0.2345 for each in ($tensor, $tensor))"],
        "compound": _each("""
            def source#():
            |    $nonlocal
            |    $plain_block
            |    yield $tensor
            |    $plain_block
            |    yield from ($tensor, $tensor)
            |for i#, item# in enumerate(source#()):
            |    $loop tensor=item#
            def source#(count):
            |    $nonlocal
            |    for _ in range(count):
            |        $plain_block
            |        yield $tensor
            |for i#, item# in enumerate(source#($depth)):
            |    $loop tensor=item#
            def source#():
            |    $nonlocal
            |    total = $tensor
            |    try:
            |        while True:
            |            sent = yield total
            |            total = total * 0.5 + sent * 0.4
            |            $plain_block
            |    finally:
            |        h += 1
            |with contextlib.closing(source#()) as running#:
            |    next(running#)
            |    $block tensor=running#.send(x)
            |    $tensor_slot = running#.send($tensor)
            items# = iter([$tensor, $tensor, $tensor])
            |for i# in range($depth):
            |    $tensor_slot = next(items#, $tensor)
            |    $loop
        """),
    },
)

RECURSION = Family(
    rules={
        "compound": _each("""
            def call#($parameters):
            |    $nonlocal
            |    $function
            |    return $tensor
            |$tensor_slot = call#($arguments)
            def call#(depth, $parameters):
            |    $nonlocal
            |    $function
            |    if depth > 0:
            |        return call#(depth - 1, $arguments) * 0.5 + $tensor * 0.4
            |    return $tensor
            |$tensor_slot = call#($depth, $arguments)
            def call#(depth, $parameters):
            |    $nonlocal
            |    if depth > 0:
            |        $tensor_slot = call#(depth - 1, $arguments)
            |    $function
            |    return $tensor
            |$tensor_slot = call#($depth, $arguments)
        """),
    },
)

# A number is an int, a float or a bool by turns. `last` is only returned.
NUMBERS = Family(
    sorts=("number",),
    rules={
        "new_number": ["0", "1", "2", "3", "-1", "-2", "0.5", "2.0", "-1.5", "0.0", "0.1", "True"],
        "number": _each("""
            $new_number
            $int
            ($number + $new_number)
            (($number - $number) % 9)
            ($number * $number % 7)
            ($number % 8 / $number % 8)
            ($number % 8 // $number % 8)
            ($number % $number)
            (2 ** ($int % 5 - 2))
            (($number % 3) ** ($int % 3 - 1) % 64)
            abs($number)
            (-$number)
            max($number, $number)
            min($number, $number)
            round($number)
            int($number)
            float($number)
            math.floor($number)
            divmod($number, 2)[$bit]
            ($number or $number)
            ($number < $number)
        """),
        "tensor": ["(x * ($number % 2 - 0.9))"],
        "int": ["(1 if isinstance($number, int) else 2)"],
        "condition": ["$number > $new_number", "isinstance($number, float)", "type($number) is int", "$number"],
        "statement": _each("""
            $number_slot = $number
            $number_slot = $number
            $number_slot += $new_number
            $number_slot /= 2
            last = type($number).__name__
            last = $number
            last = type(($number % 4 - 2) ** 0.5).__name__
            last = math.sqrt($number)
            best# = 1e9 + 0.1
            |if $condition:
            |    best# = (x[0] > 0.0123).astype(ms.float16)
            |last = float(best#)
            try:
            |    $number_slot = 1 / $number % 8
            |except ZeroDivisionError:
            |    $number_slot = $number
        """),
    },
)

# Integers that pass 64 bits. Each statement adds a bounded number of digits.
INTEGERS = Family(
    sorts=("big",),
    rules={
        "new_big": ["1", "3", "-7", "25214903917", "(2**62)", "(2**63 - 1)", "(-2**63)", "(10**20)", "(2**53 + 1)"],
        "big": _each("""
            $new_big
            ($big * ($int + 2))
            ($big + $big)
            ($big - $int)
            (($big * 25214903917 + 11) % 2**48)
            ($big * $big % (2**61 - 1))
            (3 ** ($int % 7 * 11))
            (1 << $int % 7 * 13)
            ($big >> $int % 64)
            ($big ^ $big)
            ($big // ($int % 3 - 3))
            (-$big)
            abs($big)
            int(float($big % 2**70))
        """),
        "int": ["($big % 5)"],
        "condition": ["$big > $big", "$big % 2**70 == float($big % 2**70)"],
        "statement": _each("""
            $big_slot = $big
            $big_slot *= $int % 9 + 2
            $big_slot += $big
            last = $big % 2**80 / 3
            last = 10 ** ($int % 5 - 2)
        """),
    },
)

# A series is a vector of any length but 0.
SHAPES = Family(
    sorts=("series",),
    rules={
        "new_series": ["vector(" + ", ".join(["$real"] * length) + ")" for length in range(1, 8)],
        "series": _each("""
            ($series[::2] * $real)
            ($series[::-1] * $real)
            ($series[:$int % 4 + 1] * $real)
            ($series[-3:] * $real)
            (ops.cat(($series[1:], $tensor))[:7] * $real)
            (ops.cat(ops.chunk($series, $digit + 1)[::-1]) * $real)
            (ops.split($series, $digit + 1)[-$bit] * $real)
            (ops.tile($series, (2,))[1:8] * $real)
            (ops.cumsum($series, 0) * 0.125)
            (ops.roll($series, $digit, 0) * $real)
            ($series1 * 0.5 + $series1[::-1] * 0.4)
            (ops.cat(($series1[$series1 > 0.0123], x))[:6] * $real)
        """),
        "tensor": ["(x * 0.1 + $series.mean() * 0.9)", "(x * 0.1 + $series[-1] * 0.9)"],
        "int": ["len($series)", "$series.shape[0] // 2", "len(ops.split($series, 2))"],
        "condition": ["len($series) > $digit", "$series.shape == $series.shape"],
        "statement": ["$series_slot = $series"] * 3,
        "compound": ["for i#, item# in enumerate($series * 0.9):\n    $loop tensor=(x*0.1+item#*0.9)"],
    },
)

# NumPy's: a row has 4 elements, and a grid 4 rows. The sides of an assignment overlap only with steps of one size,
# since otherwise NumPy may read an element that it has already written.
VIEWS = Family(
    sorts=("row", "grid"),
    header=["import numpy as np"],
    rules={
        "new_row": ["(np.arange(4.0) * $real)", "np.array([0.9, $real, 0.1, $real])"],
        "new_grid": [
            "(np.arange(16.0).reshape(4, 4) * 0.07)",
            "np.zeros((4, 4))",
            "np.ones((4, 4), order='F')",
            "np.eye(8)[::2, 1:5]",
        ],
        "row": _each("""
            $grid[$digit]
            $grid[$int % 4]
            $grid[:, $digit]
            $row[::-1]
            $row[:]
            $row.copy()
            $row[[2, 0, 3, 1]]
            $grid.reshape(16)[$digit::4]
            $grid.ravel()[3:7]
            $row.reshape(2, 2).T.reshape(4)
            np.asarray($row)
            ($row * $real)
        """),
        "grid": ["$grid.T", "$grid[::-1]", "$grid[:, ::-1]", "$grid.copy()", "np.flip($grid, $bit)", "$grid[...]"],
        "tensor": ["(Tensor($row[1:3]) * $real)"],
        "condition": ["$row[$digit] > 0.0123"],
        "statement": _each("""
            $row[$digit] = $real
            $row_slot[$int % 4] = $row[$digit] * 0.5 + $real
            $row_slot1[1:] = $row_slot1[:3]
            $row[:] = $real
            $row_slot *= $real
            $row_slot[::2] += 0.03125
            $grid[$digit] = $row.copy()
            $grid_slot[1:3, $digit] = $real
            $grid_slot[$digit][$digit] += 0.0625
            $row.fill($real)
            $row_slot[:3].sort()
            np.multiply($row, $real, out=$row)
            np.copyto($row_slot1, $row_slot1[::-1])
            $row_slot1[$row_slot1 > 0.0123] = $real
        """),
        "between": ["kept_row[$digit] = $real", "self.row = kept_grid[$digit]", "self.grid = kept_grid.T"],
        "compound": ["for i#, row# in enumerate($grid):\n    $loop row=row#"],
    },
)

DERIVATIVES = Family(
    rules={
        "derivative": _each("""
            ms.grad(derived#)($tensor * 0.9)
            ms.grad(derived#)(($tensor * 0.9)[::-1])
            ms.jvp(derived#, $tensor * 0.9, $tensor * 0.9)[$bit]
            ms.vjp(derived#, $tensor * 0.9)[1]($tensor * 0.9)[0]
            ms.jacfwd(derived#)($tensor * 0.9)[$bit]
            ms.jacrev(derived#)($tensor * 0.9)[$bit]
        """),
        "compound": _each("""
            def derived#(x):
            |    $nonlocal
            |    $tensor_slot = ops.sin(x)
            |    $function
            |    return ops.sin($digest * 0.5 + $tensor * 0.4) * ops.cos($digest * 0.5 + x[0] * 0.4)
            |$tensor_slot = ops.sin($derivative * 0.2)
        """) * 3,
    },
)

BPROP = Family(
    header=_each("""
        class Custom(nn.Cell):
        |    is_forward = $bit
        |    def construct(self, y):
        |        return ops.sin(y)
        |    def bprop(self, y, out, dout):
        |        $backward
        |        return (dout * 0.5,)
        custom = Custom()
    """),
    rules={
        "factor": ["ops.cos(y)", "ops.sin(out)", "ops.cos(y[$bit])", "$real"],
        "linear": ["dout * $factor", "dout[::-1] * $factor", "dout * 0.5 + dout.sum() * $factor * 0.2"],
        "backward": _each("""
            dout = $linear
            dout = $linear
            |dout = $linear
            if y[$bit] > 0.0123:
            |    dout = $linear
            for _ in range(12):
            |    dout = dout * 0.6 + ($linear) * 0.4
            left = ops.cos(y[0])
            |while left > 0.2345:
            |    left, dout = left * 0.6, $linear
        """),
        "tensor": ["custom($tensor * 0.9)"] * 4,
    },
)

FAMILIES = {
    "lists": [LISTS],
    "counts": [_lists("counts", "int")],
    "dicts": [DICTS],
    "objects": [OBJECTS],
    "rows": [LISTS, ROWS],
    "closures": [CLOSURES],
    "globals": [GLOBALS],
    "parameters": [PARAMETERS],
    "tensors": [TENSORS],
    "exceptions": [EXCEPTIONS],
    "contexts": [CONTEXTS],
    "generators": [GENERATORS],
    "recursion": [RECURSION],
    "numbers": [NUMBERS],
    "integers": [INTEGERS],
    "shapes": [SHAPES],
    "views": [VIEWS],
    "derivatives": [DERIVATIVES],
    "bprop": [DERIVATIVES, BPROP],
}
