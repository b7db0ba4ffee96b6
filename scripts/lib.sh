# shellcheck shell=bash
# shellcheck disable=SC2034 # the variables are for the scripts that source this
# What the scripts share. Source it; it does not change the directory.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

# Debian's names for what the command, the tests, the packages and the benchmarks are built with.
command_packages=(g++ cmake ninja-build pkg-config rapidjson-dev libpugixml-dev libpng-dev zlib1g-dev
    libzstd-dev libutf8proc-dev libfast-float-dev libcli11-dev libcairo2-dev libsdl2-dev fonts-dejavu-core)
test_packages=(libboost-dev libgtest-dev libgmock-dev xvfb xauth xdotool jq tiled)
packaging_packages=(git ccache dpkg-dev file jq)
bench_packages=(libbox2d-dev libchipmunk-dev libboost-dev libembree-dev)
web_packages=(cmake ninja-build dpkg-dev python3 xz-utils rapidjson-dev libfast-float-dev)

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "error: $*"
    exit 1
}

cores() { getconf _NPROCESSORS_ONLN; }

# Installs those of these Debian packages that are missing. Where it cannot, it says so and goes on: they may be
# there by other means, and whatever needs one will name it if not.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    {
        "${apt[@]}" update || true # one dead source should not stop the others
        "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
            say "Could not install them. If what follows fails, run as root: apt-get install ${missing[*]}"
    } </dev/null >&2
}

# need_tool COMMAND PACKAGE=VERSION: unless the command is on the PATH, installs it from conda-forge into build/tools.
need_tool() {
    ! command -v "$1" >/dev/null || return 0
    local folder=$root/build/tools/${2%%=*}
    mkdir -p "$root/build/tools"
    (
        flock 8
        [[ ! -f $folder/.installed ]] || exit 0
        command -v micromamba >/dev/null || fail "put $1 on the PATH, or micromamba to install it with"
        say "Installing $2"
        rm -rf "$folder"
        micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$2" >&2
        touch "$folder/.installed"
    ) 8>"$folder.lock"
    PATH+=:$folder/bin # last, since it brings its own clang, node and python
}

# Puts Node 20.19 or later on the PATH: the one that is there, or else conda-forge's. Debian 12's is too old.
need_node() {
    [[ $(printf '%s\n' v20.19 "$(node --version 2>/dev/null)" | sort -V | head -1) != v20.19 ]] || return 0
    need_tool a-newer-node nodejs=22
    PATH=$root/build/tools/nodejs/bin:$PATH
}

# need_node_modules FOLDER: installs what the folder's lock file lists, if that has changed.
need_node_modules() {
    need_node
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
}

# configure PRESET [CMAKE_ARGUMENT...]: sets up build/PRESET, and shows CMake's output only if that fails.
configure() {
    local preset=$1 output
    local build=$root/build/$preset
    shift
    # CMake refuses a build folder that was made for another checkout or generator, as after a move or a copy.
    if [[ -f $build/CMakeCache.txt ]] &&
        ! { grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" &&
            grep -qxF "CMAKE_GENERATOR:INTERNAL=Ninja" "$build/CMakeCache.txt"; }; then
        rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
    fi
    output=$(cd "$root" && cmake --preset "$preset" "$@" 2>&1) || {
        say "$output"
        fail "could not configure the $preset build"
    }
}

# Waits until no other script is building in build/PRESET, and holds it until this shell ends.
lock_build() {
    mkdir -p "$root/build/$1"
    command -v flock >/dev/null || return 0
    exec 9>"$root/build/$1/.lock"
    flock 9
}

# Brings build/release/abut up to date. It leaves standard input and output alone.
build_command() {
    local build=$root/build/release
    local stamp=$build/.command-built
    # Folders count too, so that a file that was removed or renamed is noticed.
    if [[ -x $build/abut && -f $stamp &&
        -z $(find "$root"/{CMakeLists.txt,CMakePresets.json,cmake,include,src,levels,apps} \
            -newer "$stamp" -print -quit) ]]; then
        return 0
    fi
    (
        lock_build release
        touch "$stamp.new" # dated from the start, so that an edit made during the build is not missed
        need_packages "${command_packages[@]}"
        configure release -DABUT_BUILD_{LEVELS,COMMAND}=ON
        cmake --build "$build" --target abut_command
        mv "$stamp.new" "$stamp"
    ) </dev/null >&2
}

# zip_folder FOLDER ZIP: the same files give the same bytes.
zip_folder() {
    local zip
    zip=$(realpath -m -- "$2")
    rm -f -- "$zip"
    find "$1" -exec touch -d '2000-01-01 00:00 UTC' {} +
    (cd "$1" && find . -type f | cut -c3- | LC_ALL=C sort | TZ=UTC zip --quiet -X -9 -@ "$zip")
}

version() { sed -n 's/^#define ABUT_VERSION "\(.*\)"/\1/p' "$root/include/abut/version.hpp"; }
