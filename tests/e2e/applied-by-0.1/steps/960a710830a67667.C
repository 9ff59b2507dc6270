step-1 8.4 @SCOREP@/bin/scorep --io=posix --user
