"""The functions of `mindspore.ops`, a module for each subject."""
