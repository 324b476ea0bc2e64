try:
    {}["rate"]
except KeyError as error:
    raise ValueError("the settings are incomplete") from error
# ARGS: run
