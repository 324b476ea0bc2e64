"""The public names of Python 3.11 and pytest that msc lacks.

They tell a missing feature from a misspelling. scripts/list-api.py writes this file.
"""

NAMES = {
    "Python": {
        "": """
abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall concurrent configparser
contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils
doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc
genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp
importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math
mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator
optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint
profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource
rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket
socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess
sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit
tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest
urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport
zlib zoneinfo
""",
        "abc": """
abstractclassmethod abstractproperty abstractstaticmethod get_cache_token update_abstractmethods
""",
        "argparse": """
MetavarTypeHelpFormatter ngettext
""",
        "atexit": "",
        "bisect": "",
        "builtins": """
BaseExceptionGroup EncodingWarning ExceptionGroup False None True UnicodeTranslateError aiter anext copyright credits
help license
""",
        "collections": """
UserList UserString
""",
        "collections.abc": """
AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Coroutine MappingView
""",
        "contextlib": """
AbstractAsyncContextManager AsyncContextDecorator AsyncExitStack GenericAlias MethodType aclosing asynccontextmanager
chdir deque
""",
        "copy": """
Error dispatch_table error
""",
        "csv": """
Sniffer StringIO field_size_limit get_dialect list_dialects unregister_dialect
""",
        "dataclasses": """
FunctionType GenericAlias make_dataclass
""",
        "datetime": """
MAXYEAR MINYEAR UTC datetime_CAPI time timezone tzinfo
""",
        "enum": """
CONFORM CONTINUOUS DynamicClassAttribute EJECT EnumCheck EnumType FlagBoundary KEEP MappingProxyType NAMED_FLAGS STRICT
UNIQUE bin global_enum global_enum_repr global_flag_repr global_str member nonmember pickle_by_enum_name
pickle_by_global_name property reduce show_flag_values verify
""",
        "errno": """
E2BIG EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EALREADY EBADE EBADFD EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY
ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT
EFAULT EFBIG EHOSTDOWN EHOSTUNREACH EIDRM EILSEQ EINPROGRESS EISCONN EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT
EL2NSYNC EL3HLT EL3RST ELIBACC ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE
EMULTIHOP ENAMETOOLONG ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA ENODEV ENOEXEC ENOKEY
ENOLCK ENOLINK ENOMEDIUM ENOMSG ENONET ENOPKG ENOPROTOOPT ENOSR ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTNAM ENOTRECOVERABLE
ENOTSOCK ENOTSUP ENOTTY ENOTUNIQ ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPFNOSUPPORT EPROTO EPROTONOSUPPORT EPROTOTYPE
ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL ESHUTDOWN ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME
ETIMEDOUT ETOOMANYREFS ETXTBSY EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXFULL errorcode
""",
        "fnmatch": "",
        "functools": """
GenericAlias RLock WRAPPER_UPDATES get_cache_token recursive_repr singledispatch singledispatchmethod
""",
        "gc": """
DEBUG_COLLECTABLE DEBUG_LEAK DEBUG_SAVEALL DEBUG_STATS DEBUG_UNCOLLECTABLE callbacks freeze garbage get_count get_debug
get_freeze_count get_objects get_referents get_referrers get_stats get_threshold is_finalized is_tracked set_debug
set_threshold unfreeze
""",
        "glob": """
escape glob0 glob1 has_magic magic_check magic_check_bytes
""",
        "heapq": "",
        "importlib": """
abc find_loader machinery metadata reload resources util
""",
        "inspect": """
ArgInfo Arguments Attribute BlockFinder CORO_CLOSED CORO_CREATED CORO_RUNNING CORO_SUSPENDED CO_ASYNC_GENERATOR
CO_COROUTINE CO_GENERATOR CO_ITERABLE_COROUTINE CO_NESTED CO_NEWLOCALS CO_NOFREE CO_OPTIMIZED CO_VARARGS CO_VARKEYWORDS
ClassFoundException ClosureVars EndOfBlock FrameInfo GEN_CLOSED GEN_CREATED GEN_RUNNING GEN_SUSPENDED OrderedDict
TPFLAGS_IS_ABSTRACT Traceback attrgetter classify_class_attrs currentframe findsource formatannotation
formatannotationrelativeto formatargvalues get_annotations getabsfile getargs getargvalues getattr_static getblock
getcallargs getclasstree getclosurevars getcomments getcoroutinelocals getcoroutinestate getfile getframeinfo
getgeneratorlocals getgeneratorstate getinnerframes getlineno getmembers_static getmodule getmodulename getmro
getouterframes getsource getsourcefile getsourcelines indentsize isabstract isasyncgen isasyncgenfunction isawaitable
iscode iscoroutine iscoroutinefunction isdatadescriptor isframe isgetsetdescriptor iskeyword ismemberdescriptor
ismethoddescriptor ismethodwrapper istraceback modulesbyfile stack trace walktree
""",
        "io": """
BlockingIOError BufferedRWPair BufferedRandom BufferedReader BufferedWriter FileIO IncrementalNewlineDecoder RawIOBase
open_code text_encoding
""",
        "itertools": "",
        "json": """
JSONDecoder decoder detect_encoding encoder scanner
""",
        "logging": """
BufferingFormatter Filter Filterer GenericAlias LoggerAdapter Manager PercentStyle PlaceHolder RootLogger StrFormatStyle
StringTemplateStyle Template addLevelName captureWarnings currentframe fatal getLevelNamesMapping getLogRecordFactory
getLoggerClass handlers lastResort logMultiprocessing logProcesses logThreads makeLogRecord raiseExceptions
setLogRecordFactory setLoggerClass shutdown warn
""",
        "math": "",
        "numbers": """
abstractmethod
""",
        "operator": """
call countOf iconcat indexOf inv length_hint
""",
        "os": """
CLD_CONTINUED CLD_DUMPED CLD_EXITED CLD_KILLED CLD_STOPPED CLD_TRAPPED DirEntry EFD_CLOEXEC EFD_NONBLOCK EFD_SEMAPHORE
EX_CANTCREAT EX_CONFIG EX_DATAERR EX_IOERR EX_NOHOST EX_NOINPUT EX_NOPERM EX_NOUSER EX_OK EX_OSERR EX_OSFILE EX_PROTOCOL
EX_SOFTWARE EX_TEMPFAIL EX_UNAVAILABLE EX_USAGE F_LOCK F_TEST F_TLOCK F_ULOCK GRND_NONBLOCK GRND_RANDOM GenericAlias
MFD_ALLOW_SEALING MFD_CLOEXEC MFD_HUGETLB MFD_HUGE_16GB MFD_HUGE_16MB MFD_HUGE_1GB MFD_HUGE_1MB MFD_HUGE_256MB
MFD_HUGE_2GB MFD_HUGE_2MB MFD_HUGE_32MB MFD_HUGE_512KB MFD_HUGE_512MB MFD_HUGE_64KB MFD_HUGE_8MB MFD_HUGE_MASK
MFD_HUGE_SHIFT Mapping MutableMapping NGROUPS_MAX O_ACCMODE O_ASYNC O_CLOEXEC O_DIRECT O_DIRECTORY O_DSYNC O_FSYNC
O_LARGEFILE O_NDELAY O_NOATIME O_NOCTTY O_NOFOLLOW O_NONBLOCK O_PATH O_RSYNC O_SYNC O_TMPFILE POSIX_FADV_DONTNEED
POSIX_FADV_NOREUSE POSIX_FADV_NORMAL POSIX_FADV_RANDOM POSIX_FADV_SEQUENTIAL POSIX_FADV_WILLNEED POSIX_SPAWN_CLOSE
POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN PRIO_PGRP PRIO_PROCESS PRIO_USER P_ALL P_NOWAIT P_NOWAITO P_PGID P_PID P_PIDFD P_WAIT
RTLD_DEEPBIND RTLD_GLOBAL RTLD_LAZY RTLD_LOCAL RTLD_NODELETE RTLD_NOLOAD RTLD_NOW RWF_APPEND RWF_DSYNC RWF_HIPRI
RWF_NOWAIT RWF_SYNC SCHED_BATCH SCHED_FIFO SCHED_IDLE SCHED_OTHER SCHED_RESET_ON_FORK SCHED_RR SEEK_DATA SEEK_HOLE
SPLICE_F_MORE SPLICE_F_MOVE SPLICE_F_NONBLOCK ST_APPEND ST_MANDLOCK ST_NOATIME ST_NODEV ST_NODIRATIME ST_NOEXEC
ST_NOSUID ST_RDONLY ST_RELATIME ST_SYNCHRONOUS ST_WRITE TMP_MAX WCONTINUED WCOREDUMP WEXITED WEXITSTATUS WIFCONTINUED
WIFEXITED WIFSIGNALED WIFSTOPPED WNOHANG WNOWAIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED XATTR_CREATE XATTR_REPLACE
XATTR_SIZE_MAX abort altsep chown chroot closerange confstr confstr_names copy_file_range ctermid defpath
device_encoding environb eventfd eventfd_read eventfd_write execl execle execlp execlpe execv execve execvp execvpe
fchdir fchmod fchown fdatasync fdopen fork forkpty fpathconf fstat fstatvfs fsync ftruncate fwalk get_blocking
get_exec_path get_inheritable get_terminal_size getcwdb getegid getenvb geteuid getgid getgrouplist getgroups getloadavg
getlogin getpgid getpgrp getppid getpriority getrandom getresgid getresuid getsid getuid getxattr initgroups isatty kill
killpg lchown link listxattr lockf login_tty lseek major makedev memfd_create minor mkfifo mknod nice openpty pathconf
pathconf_names pidfd_open pipe pipe2 popen posix_fadvise posix_fallocate posix_spawn posix_spawnp pread preadv pwrite
pwritev readv register_at_fork removedirs removexattr renames scandir sched_get_priority_max sched_get_priority_min
sched_getaffinity sched_getparam sched_getscheduler sched_param sched_rr_get_interval sched_setaffinity sched_setparam
sched_setscheduler sched_yield sendfile set_blocking set_inheritable setegid seteuid setgid setgroups setpgid setpgrp
setpriority setregid setresgid setresuid setreuid setsid setuid setxattr spawnl spawnle spawnlp spawnlpe spawnv spawnve
spawnvp spawnvpe splice statvfs statvfs_result supports_bytes_environ supports_dir_fd supports_effective_ids supports_fd
supports_follow_symlinks sync sysconf sysconf_names tcgetpgrp tcsetpgrp terminal_size times times_result truncate
ttyname umask uname uname_result wait wait3 wait4 waitid waitid_result waitpid waitstatus_to_exitcode writev
""",
        "os.path": """
altsep curdir defpath devnull extsep getatime ismount pardir pathsep sameopenfile samestat splitdrive
supports_unicode_filenames
""",
        "pathlib": """
EBADF ELOOP ENOENT ENOTDIR PureWindowsPath S_ISBLK S_ISCHR S_ISDIR S_ISFIFO S_ISLNK S_ISREG S_ISSOCK Sequence
WindowsPath attrgetter urlquote_from_bytes
""",
        "platform": """
architecture freedesktop_os_release java_ver libc_ver mac_ver python_branch python_build python_compiler python_revision
python_version_tuple system_alias uname uname_result version win32_edition win32_is_iot win32_ver
""",
        "re": """
DEBUG L LOCALE RegexFlag Scanner T TEMPLATE purge template
""",
        "shutil": """
COPY_BUFSIZE Error ExecError ReadError RegistryError SpecialFileError chown disk_usage get_archive_formats
get_terminal_size get_unpack_formats ignore_patterns make_archive nt register_archive_format register_unpack_format
unpack_archive unregister_archive_format unregister_unpack_format
""",
        "stat": """
FILE_ATTRIBUTE_ARCHIVE FILE_ATTRIBUTE_COMPRESSED FILE_ATTRIBUTE_DEVICE FILE_ATTRIBUTE_DIRECTORY FILE_ATTRIBUTE_ENCRYPTED
FILE_ATTRIBUTE_HIDDEN FILE_ATTRIBUTE_INTEGRITY_STREAM FILE_ATTRIBUTE_NORMAL FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
FILE_ATTRIBUTE_NO_SCRUB_DATA FILE_ATTRIBUTE_OFFLINE FILE_ATTRIBUTE_READONLY FILE_ATTRIBUTE_REPARSE_POINT
FILE_ATTRIBUTE_SPARSE_FILE FILE_ATTRIBUTE_SYSTEM FILE_ATTRIBUTE_TEMPORARY FILE_ATTRIBUTE_VIRTUAL SF_APPEND SF_ARCHIVED
SF_IMMUTABLE SF_NOUNLINK SF_SNAPSHOT ST_ATIME ST_CTIME ST_DEV ST_GID ST_INO ST_MODE ST_MTIME ST_NLINK ST_SIZE ST_UID
S_ENFMT S_IFBLK S_IFCHR S_IFDOOR S_IFIFO S_IFPORT S_IFSOCK S_IFWHT S_ISBLK S_ISCHR S_ISDOOR S_ISFIFO S_ISGID S_ISPORT
S_ISSOCK S_ISUID S_ISVTX S_ISWHT UF_APPEND UF_COMPRESSED UF_HIDDEN UF_IMMUTABLE UF_NODUMP UF_NOUNLINK UF_OPAQUE filemode
""",
        "statistics": """
Decimal Fraction LinearRegression NormalDist bisect_left bisect_right correlation covariance defaultdict erf exp fabs
fsum groupby harmonic_mean hypot linear_regression log median_grouped mul multimode namedtuple quantiles reduce repeat
sqrt tau
""",
        "string": """
Formatter Template
""",
        "struct": "",
        "subprocess": """
Popen TimeoutExpired list2cmdline
""",
        "sys": """
abiflags addaudithook api_version audit base_exec_prefix base_prefix breakpointhook builtin_module_names call_tracing
copyright displayhook dont_write_bytecode excepthook exception exec_prefix flags float_repr_style get_asyncgen_hooks
get_coroutine_origin_tracking_depth get_int_max_str_digits getallocatedblocks getdlopenflags getfilesystemencodeerrors
getprofile getrefcount getsizeof getswitchinterval gettrace hash_info int_info is_finalizing meta_path orig_argv
path_hooks path_importer_cache platlibdir prefix pycache_prefix set_asyncgen_hooks set_coroutine_origin_tracking_depth
set_int_max_str_digits setdlopenflags setprofile setswitchinterval settrace stdlib_module_names thread_info
unraisablehook warnoptions
""",
        "tempfile": """
SpooledTemporaryFile TMP_MAX gettempdirb gettempprefix gettempprefixb mktemp template
""",
        "textwrap": """
TextWrapper fill shorten wrap
""",
        "time": """
CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI
CLOCK_THREAD_CPUTIME_ID altzone clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns daylight
get_clock_info pthread_getcpuclockid strptime thread_time thread_time_ns timezone tzname tzset
""",
        "traceback": """
FrameSummary StackSummary TracebackException clear_frames extract_stack extract_tb format_list format_stack format_tb
print_last print_list print_stack print_tb suppress walk_stack walk_tb
""",
        "types": """
AsyncGeneratorType CellType ClassMethodDescriptorType CodeType CoroutineType DynamicClassAttribute FrameType
GenericAlias GetSetDescriptorType MemberDescriptorType MethodDescriptorType MethodWrapperType TracebackType UnionType
WrapperDescriptorType coroutine new_class prepare_class resolve_bases
""",
        "typing": """
ABCMeta AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString CT_co Coroutine
EXCLUDED_ATTRIBUTES ForwardRef GenericAlias ItemsView KT KeysView MappingView Match MethodDescriptorType
MethodWrapperType NamedTupleMeta ParamSpecArgs ParamSpecKwargs Pattern SupportsAbs SupportsBytes SupportsComplex
SupportsRound T T_co T_contra TypeVarTuple VT VT_co V_co ValuesView WrapperDescriptorType abstractmethod assert_never
assert_type clear_overloads dataclass_transform defaultdict get_args get_origin get_overloads get_type_hints io
is_typeddict no_type_check_decorator re reveal_type
""",
        "warnings": """
defaultaction formatwarning onceregistry showwarning
""",
    },
    "pytest": {
        "pytest": """
Approx Cache CallInfo Class CollectReport Collector Config Dir Directory DoctestItem ExitCode File FixtureDef
FixtureLookupError Function HIDDEN_PARAM HookRecorder Item LineMatcher LogCaptureFixture MarkGenerator Metafunc Module
OptionGroup Package ParameterSet Parser PytestApproxDecimalToleranceWarning PytestAssertRewriteWarning
PytestCacheWarning PytestCollectionWarning PytestConfigWarning PytestDeprecationWarning PytestExperimentalApiWarning
PytestFDWarning PytestPluginManager PytestRemovedIn10Warning PytestReturnNotNoneWarning
PytestUnhandledThreadExceptionWarning PytestUnknownMarkWarning PytestUnraisableExceptionWarning PytestWarning Pytester
RaisesExc RaisesGroup RecordedHookCall RunResult ScopeName Session Stash StashKey SubtestReport Subtests TempPathFactory
TempdirFactory TerminalReporter TestReport TestShortLogReport Testdir UsageError WarningsRecorder annotations cmdline
console_main deprecated_call freeze_includes hookimpl hookspec register_assert_rewrite register_fixture set_trace
version_tuple yield_fixture
""",
    },
}
