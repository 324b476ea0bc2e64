def describe(x):
    match x:
        case 0:
            return "zero"


print("before")
describe(0)
# ARGS: run
