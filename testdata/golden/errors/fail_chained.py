try:
    {}["rate"]
except KeyError as error:
    raise ValueError("the settings are incomplete") from error
# ARGS: run
# STDERR: fail_chained.py:4:5: error: ValueError: the settings are incomplete
# STDERR:     raise ValueError("the settings are incomplete") from error
# STDERR:     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
# STDERR: fail_chained.py:2:5: note: caused by KeyError: 'rate'
# EXIT: 1
