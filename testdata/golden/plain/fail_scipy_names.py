from scipy import special


def missing_function(x):
    return special.struve(0, x)


def missing_module(x):
    import scipy.optimize

    return scipy.optimize.brentq(special.j0, x, x + 1)

# ARGS: run --entry missing_function --arg 2.0
# STDERR: fail_scipy_names.py:5:12: error: AttributeError: module 'scipy.special' has no attribute 'struve'. SciPy has it, but msc does not
# STDERR:     return special.struve(0, x)
# STDERR:            ^~~~~~~~~~~~~~
# EXIT: 1
# ARGS: run --entry missing_module --arg 2.0
# STDERR: fail_scipy_names.py:9:5: error: ModuleNotFoundError: No module named 'scipy.optimize'. SciPy has it, but msc does not
# STDERR:     import scipy.optimize
# STDERR:     ^~~~~~~~~~~~~~~~~~~~~
# EXIT: 1
