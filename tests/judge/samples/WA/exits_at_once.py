# exit() is defined, so this is no RTE.
exit()
