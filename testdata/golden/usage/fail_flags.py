# ARGS: run --gard 2
# STDERR: msc: error: unknown option '--gard'; see 'msc run --help', and put the script's own after '--'
# EXIT: 2
# ARGS: run --grad two
# STDERR: msc: error: --grad: expected a whole number from 0 to 64, not 'two'
# EXIT: 2
# ARGS: run --grad 65
# STDERR: msc: error: --grad: expected a whole number from 0 to 64, not '65'
# EXIT: 2
# ARGS: run --device tpu
# STDERR: msc: error: --device: tpu not in {cpu,cuda}
# EXIT: 2
# ARGS: run --wrt 0
# STDERR: msc: error: --wrt needs --grad, --jacobian or --hessian
# EXIT: 2
# ARGS: run --out result.txt
# STDERR: msc: error: --out: 'result.txt' must end in .json, .csv or .npz, unless --json is given
# EXIT: 2
# ARGS: dump-ir
# STDERR: msc: error: --stage is required
# EXIT: 2
# ARGS: dump-ir --stage specialise
# STDERR: msc: error: --stage: specialise not in {parse,specialize,grad,renormalize,fuse,plan,emit,erase-buffers,expand-convolutions,check-unused-shapes,split-complex,resolve-ties,smooth-lengths,check-nan,match-convolutions,defer-products,hoist-transposes,clean-up,bufferize}
# EXIT: 2
# ARGS: dump-ir --stage emit --format dot
# STDERR: msc: error: the stage emit has no --format dot
# EXIT: 2
# ARGS: model.py
# STDERR: msc: error: 'model.py' is not a command; did you mean 'msc run model.py'?
# EXIT: 2
# ARGS:
# STDERR: msc: error: no command was given; choose from run, dump-ir, build, check-grad, check, test, golden, devices, or see 'msc --help'
# EXIT: 2
