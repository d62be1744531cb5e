# What is known about finding each program that the language table names.
#   version: arguments that print its version (by default --version)
#   locate:  how to ask a version manager's shim for the real thing. Each match of `pattern` is a
#            path that it needs; the first is the program, or the folder that holds `program`.
#   parts:   what it reads in the folder above its `bin`, beyond the usual `lib` and `include`
#   sysroot: arguments that print the folder of its own C library, if it has one
#   paths:   placeholders for paths beside it, where `*` is the highest version and `*.dll` every match

rustc:
  locate: {args: [--print, sysroot], program: bin/rustc}
gcc: &gcc
  sysroot: [-print-sysroot]
g++: *gcc
cc: *gcc
python3:
  locate: &python
    args: [-I, -c, "import sys; print(sys.executable); print(sys.base_prefix + '/bin')"]
pypy3:
  locate: *python
python2:
  locate: {args: [-E, -s, -c, "import sys; print(sys.executable)"]}
node:
  locate: {args: [-p, process.execPath]}
java:
  version: [-version]
  locate: {args: [-XshowSettings:properties, -version], pattern: 'java\.home = (.+)', program: bin/java}
  parts: &jdk [conf, jre, release]
javac:
  version: [-version]
  locate: {args: [-J-XshowSettings:properties, -version], pattern: 'java\.home = (.+?)(?:/jre)?\n', program: bin/javac}
  parts: *jdk
go:
  version: [version]
  locate: {args: [env, GOROOT], program: bin/go}
  parts: [pkg, src, go.env, VERSION]
dotnet:
  paths:
    csc: sdk/*/Roslyn/bincore/csc.dll
    runtime: shared/Microsoft.NETCore.App/*
    assemblies: shared/Microsoft.NETCore.App/*/{System.*.dll,Microsoft.CSharp.dll}
    host: host
    sdks: sdk
    runtimes: shared
kotlinc:
  version: [-version]
  parts: [build.txt]
ruby:
  locate: {args: [-e, puts RbConfig.ruby]}
php:
  locate: {args: [-r, "echo PHP_BINARY;"]}
fpc:
  version: [-iV]
