std = "luajit"
max_line_length = 125
files["abut/library.lua"] = {read_globals = {"love"}}
files["example"] = {std = "+love"}
files["spec/play.lua"] = {globals = {"love"}}
