-- Loads the native library that lies beside this file, and declares what is in it.
local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")

-- Reaching into a struct within a struct makes garbage where the JIT is off. Pairs of numbers have the same layout.
local function flatten(header, struct, number)
    return (header:gsub("\n +" .. struct .. " ([%w_, ]+);", function(names)
        return "\n" .. number .. " " .. names:gsub("[%w_]+", "%0_x, %0_y") .. ";"
    end))
end
if not pcall(ffi.typeof, "abut_world") then -- a game may reload its modules, but C's types stay
    local header = require(package_name .. ".header"):gsub("uint64_t", "int64_t") -- so that -1 is every bit
    ffi.cdef(flatten(flatten(header, "abut_vec", "double"), "abut_cell", "int32_t"))
end

local files = {
    ["Windows x64"] = "abut_x64.dll",
    ["Linux x64"] = "libabut.so",
    ["OSX x64"] = "libabut.dylib",
    ["OSX arm64"] = "libabut.dylib",
}
local platform = ffi.os .. " " .. ffi.arch
local file = files[platform] or error("abut: there is no library for " .. platform, 0)
local path = debug.getinfo(1, "S").source:match("^@(.-)library%.lua$") .. file

local filesystem = love and love.filesystem
if filesystem and filesystem.getInfo(path) then
    local folder = filesystem.getRealDirectory(path)
    local plain_file = io.open(folder .. "/" .. path)
    if plain_file then
        plain_file:close()
    else
        -- The system cannot load it from within a .love file or a fused game.
        local bytes = filesystem.read(path)
        folder, path = filesystem.getSaveDirectory(), file
        if filesystem.read(path) ~= bytes then assert(filesystem.write(path, bytes)) end
    end
    path = folder .. "/" .. path
end

-- LuaJIT would read the path in Windows' old code page, and miss a folder such as C:/Users/José. Once a library is
-- loaded, its name alone finds it.
if ffi.os == "Windows" then
    ffi.cdef [[
        int abut_widen(unsigned, unsigned, const char*, int, uint16_t*, int) asm("MultiByteToWideChar");
        void* abut_load_library(const uint16_t*) asm("LoadLibraryW");
    ]]
    local utf8, wide = 65001, ffi.new("uint16_t[?]", #path + 1)
    ffi.C.abut_widen(utf8, 0, path:gsub("/", "\\"), -1, wide, #path + 1)
    if ffi.C.abut_load_library(wide) ~= nil then path = file end
end

local loaded, library = pcall(ffi.load, path)
if not loaded then error("abut: could not load " .. path .. ": " .. tostring(library), 0) end
return library
