def double(x):
    return x + x
# ARGS: dump-ir --stage parse --format dot
# STDOUT: digraph syntax {
# STDOUT:   ordering=out;
# STDOUT:   node [shape=box];
# STDOUT:   n0 [label="Block"];
# STDOUT:   n0 -> n9;
# STDOUT:   n9 [label="Function double"];
# STDOUT:   n9 -> n7;
# STDOUT:   n7 [label="Parameters"];
# STDOUT:   n7 -> n2;
# STDOUT:   n2 [label="Parameter x"];
# STDOUT:   n9 -> n8;
# STDOUT:   n8 [label="Block"];
# STDOUT:   n8 -> n6;
# STDOUT:   n6 [label="Return"];
# STDOUT:   n6 -> n5;
# STDOUT:   n5 [label="Binary +"];
# STDOUT:   n5 -> n3;
# STDOUT:   n3 [label="Name x"];
# STDOUT:   n5 -> n4;
# STDOUT:   n4 [label="Name x"];
# STDOUT: }
# ARGS: dump-ir --stage specialize --format dot --arg 1.0
# STDOUT: digraph msc {
# STDOUT: node [shape=box, fontname=monospace];
# STDOUT: subgraph cluster_0 {
# STDOUT: label="double";
# STDOUT: n1 [label="argument 0", shape=ellipse];
# STDOUT: n2 [label="add _ _", shape=box];
# STDOUT: n3 [label="yield _", shape=ellipse];
# STDOUT: }
# STDOUT: n1 -> n2 [label="float64"];
# STDOUT: n1 -> n2 [label="float64"];
# STDOUT: n2 -> n3 [label="float64"];
# STDOUT: }
