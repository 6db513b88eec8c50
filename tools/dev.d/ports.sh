# shellcheck shell=bash disable=SC2154 # $root, $jobs and $judges come from tools/dev
# Part of tools/dev: builds for other platforms. Each is made in build-NAME/, and leaves its download in dist/.

ports=$root/.cache/ports
header_packages=(libboost-headers libhwy nlohmann_json opencl-headers doctest)

# NAME PACKAGES...: puts conda-forge's programs on PATH, and names their prefix in $conda.
need_conda() {
  conda=$ports/conda-$1
  shift
  if [[ $(cat "$conda/wanted" 2>/dev/null) != "$*" ]]; then
    command -v micromamba >/dev/null || { echo "tools/dev: this port needs micromamba, to fetch its compiler" >&2 && return 1; }
    micromamba create --yes --quiet --prefix "$conda" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$conda/wanted"
  fi
  PATH=$conda/bin:$PATH
}

# The source of this system's own package, by a private list, so that apt's settings stay as they are.
fetch_zlib() (
  [[ ! -e $ports/zlib/zlib.h ]] || return 0
  need bzip2 xz-utils
  mkdir -p "$ports"/zlib/{lists/partial,none}
  cd "$ports/zlib" || return
  local suite own=(-qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/none"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016 # the fields are apt's
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' "Release: $suite" | sort -u >sources.list
  apt-get "${own[@]}" update >&2
  apt-get "${own[@]}" source --download-only --tar-only zlib >&2
  tar -xf zlib_*.orig.tar.* --strip-components=1
)

# NAME HEADERS CC AR: a prefix with zlib and the libraries of headers, and nothing else of this machine's.
make_prefix() (
  local prefix=$ports/$1 name
  [[ ! -e $prefix/lib/libz.a ]] || return 0
  fetch_zlib
  mkdir -p "$prefix"/{include,lib/pkgconfig}
  for name in boost hwy xbyak CLI nlohmann CL doctest; do ln -sfn "$2/$name" "$prefix/include/$name"; done
  cp "$ports"/zlib/{zlib,zconf}.h "$prefix/include"
  printf '%s\n' 'Name: zlib' 'Description: zlib' 'Version: 1.2' "Libs: $prefix/lib/libz.a" >"$prefix/lib/pkgconfig/zlib.pc"
  cd "$prefix/lib" || return
  "$3" -O2 -fPIC -w -DHAVE_UNISTD_H -c "$ports"/zlib/*.c
  "$4" rcs libz.a ./*.o
)

# NAME SYSTEM PROCESSOR CXX AR RUNNER. Further arguments go to Meson.
configure_cross() {
  local folder=build-$1 prefix=$ports/$1
  cat >"$prefix/machine.ini" <<TEXT
[binaries]
cpp = ['ccache', '$4']
ar = '$5'
pkgconfig = 'pkg-config'
exe_wrapper = '$6'
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
skip_sanity_check = true
[built-in options]
cpp_args = ['-isystem', '$prefix/include']
[host_machine]
system = '$2'
cpu_family = '$3'
cpu = '$3'
endian = 'little'
TEXT
  # The tests of the command start it by this name.
  mkdir -p "$root/$folder/emulated"
  printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$6" "$root/$folder/hashlife$([[ $2 != windows ]] || echo .exe)" >"$root/$folder/emulated/hashlife"
  chmod +x "$root/$folder/emulated/hashlife"
  shift 6
  [[ -e $root/$folder/build.ninja ]] ||
    configure "$folder" --cross-file "$prefix/machine.ini" -Dunity_size=45 -Db_staticpic=false -Dtests=enabled \
      -Dbenchmarks=disabled -Dpython=disabled "$@"
}

# NAME SUITE...: all their tests but those that tests/ports.tsv excuses there.
test_port() {
  local name=$1 excused
  shift
  excused=$(awk -F '\t' -v port="$name" '$1 ~ port { printf "%s,", $2 }' "$root/tests/ports.tsv")
  CI=true meson test -C "$root/build-$name" --num-processes "$jobs" --verbose --timeout-multiplier 4 \
    --test-args "\"--test-case-exclude=$excused\"" "$@"
}

# The page, with another transport and a script that runs before its own.
lay_out_site() {
  local viewer=$root/tools/viewer
  rm -rf "$1"
  mkdir "$1"
  cp -r "$viewer"/page/* "$root/patterns" "$root"/build-web/tools/viewer/static/engine.{js,wasm} "$1"
  cp "$viewer"/static/*.js "$1"
  sed -i 's/src="main.js"/src="site.js"/' "$1/index.html"
}

port_web() {
  need meson ninja-build pkg-config ccache golly zip
  need_page_tests
  local node
  node=$(command -v node)
  need_conda web emscripten=4.0.9 "${header_packages[@]}"
  make_prefix web "$conda/include" emcc emar
  configure_cross web emscripten wasm32 em++ emar node -Doptimization=2
  compile build-web tools/viewer/static/engine.js
  lay_out_site "$root/dist/web"
  (cd "$root/dist" && rm -f hashlife-web.zip && zip -qr hashlife-web.zip web)
  local browser
  for browser in chromium firefox; do HASHLIFE_BROWSER=$browser "$node" "$root/tests/view/static_test.js"; done
  (($# == 0)) || test_port web "$@"
}

port_windows() {
  need_to_build "${judges[@]}" golly ccache g++-mingw-w64-x86-64-posix wine wine64
  local tool=x86_64-w64-mingw32
  export WINEPREFIX=$ports/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  make_prefix windows /usr/include $tool-gcc-posix $tool-ar
  configure_cross windows windows x86_64 $tool-g++-posix $tool-ar wine -Dwerror=true
  compile build-windows hashlife.exe
  $tool-strip -o "$root/dist/hashlife.exe" "$root/build-windows/hashlife.exe"
  # Its server stays for a minute after each program, which makes the next start quickly.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent=60 >/dev/null 2>&1 </dev/null || true
  wine wineboot >/dev/null 2>&1 </dev/null
  local golly
  golly=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Roaming/Golly
  mkdir -p "$golly" && cp -R /usr/share/golly/Rules "$golly"
  "$root/tests/install/program.sh" wine "$root/dist/hashlife.exe"
  (($#)) || set -- unit cross stress e2e search
  test_port windows "$@"
}

port_arm() {
  need_to_build "${judges[@]}" golly ccache g++-aarch64-linux-gnu qemu-user
  local tool=aarch64-linux-gnu
  export QEMU_LD_PREFIX=/usr/$tool
  make_prefix arm /usr/include $tool-gcc $tool-ar
  configure_cross arm linux aarch64 $tool-g++ $tool-ar qemu-aarch64 -Dwerror=true -Doptimization=2 \
    -Dcpp_link_args='-static-libstdc++ -static-libgcc'
  compile build-arm hashlife
  $tool-strip -o "$root/dist/hashlife-linux-aarch64" "$root/build-arm/hashlife"
  "$root/tests/install/program.sh" qemu-aarch64 "$root/dist/hashlife-linux-aarch64"
  (($#)) || set -- unit cross stress e2e search
  test_port arm "$@"
}

# With today's tools, and a compiler that sees none of this machine's libraries.
port_linux() {
  need ccache
  need_conda linux gxx_linux-64 sysroot_linux-64=2.28 meson ninja pkg-config "${header_packages[@]}" xbyak cli11 \
    "python=${1:-3.12}" pip meson-python pybind11 auditwheel patchelf
  local tool=x86_64-conda-linux-gnu program=$root/dist/hashlife-linux-x86_64 work
  make_prefix linux "$conda/include" $tool-gcc $tool-ar
  work=$(mktemp -d)
  CXX="ccache $tool-g++" AR=$tool-ar CPPFLAGS="-isystem $ports/linux/include" \
    LDFLAGS='-s -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,--as-needed' \
    PKG_CONFIG_PATH=$ports/linux/lib/pkgconfig \
    python -m pip wheel --quiet --no-index --no-build-isolation --no-deps --wheel-dir "$work" \
    -Cbuild-dir="$root/build-linux" -Csetup-args=-Dunity_size=45 -Ccompile-args="-j$jobs" "$root"
  auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$work/repaired" "$work"/*.whl
  cp "$work"/repaired/*.whl "$root/dist"
  patchelf --remove-rpath --output "$program" "$root/build-linux/hashlife"
  chmod +x "$program"
  "$root/tests/install/program.sh" "$program"
  python -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet --no-index "$work"/repaired/*.whl
  "$root/tests/install/program.sh" "$work/venv/bin/hashlife"
  (cd "$work" && PATH=/nonexistent venv/bin/python "$root/tests/install/main_job.py" "$root/patterns/guns/gosper-gun.rle" "$work/venv")
  rm -rf "$work"
}

# The compiler and the library of macOS. Debian's Boost must be told what this library has dropped.
port_libcxx() {
  need_to_build "${judges[@]}" golly ccache clang-19 libc++-19-dev libc++abi-19-dev
  local dropped='-DBOOST_NO_CXX98_FUNCTION_BASE= -DBOOST_ASIO_HAS_STD_INVOKE_RESULT'
  [[ -e $root/build-libcxx/build.ninja ]] ||
    CXX="ccache clang++-19 -stdlib=libc++ $dropped" configure build-libcxx -Dunity_size=45 -Doptimization=1 -Dtests=enabled \
      -Dbenchmarks=disabled -Dpython=disabled
  (($#)) || set -- unit cross stress e2e search released
  CI=true run_tests build-libcxx "$@"
}

port() {
  case ${1:-} in
    web | windows | arm | linux | libcxx) mkdir -p "$root/dist" "$ports" && need curl ;;
    *) usage >&2 && exit 2 ;;
  esac
  "port_$1" "${@:2}"
}
