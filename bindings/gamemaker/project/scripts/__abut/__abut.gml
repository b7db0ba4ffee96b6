// The private part of abut: it checks arguments, and tells the library what is in the room. The numbers that pass
// between them are described in native/protocol.hpp of abut's sources.
// It is written in the part of GML that is also JavaScript, so that it can be tested without GameMaker.

global.__abut = {
    message: { ask: 0, found: 1, pixels: 2, forget: 3 },
    status: { answer: 1, look: 2, probe: 3, error: 4 },
    verb: { line: 0, sweep: 1, place: 2, move: 3, walk: 4, push: 5 },
    part: { wall: 0, one_way: 1, pushed: 2, caller: 3 },
    outline: { none: 0, upright_box: 1, turning_box: 2, pixels: 3 },
    buffer: buffer_create(4096, buffer_grow, 8),
    found: ds_list_create(),
    // By sprite: what kind of mask it has, and whether abut_keep_mask was told of it.
    sprites: ds_map_create(),
    kept: ds_map_create()
};

// ---- Arguments ----

/// @ignore
function __abut_job(_name, _verb) {
    return {
        name: _name, verb: _verb, from_x: 0, from_y: 0, to_x: 0, to_y: 0, prec: true, notme: false,
        top_down: false, response: 0, restitution: 1, grip: 0, max_slope: 45, step_up: 1, step_down: 1, corner: 0,
        drop_through: false, crush: false,
        // What to look for, and what has been sent.
        targets: [], things: [],
        // Neighbours mostly share a sprite.
        last_sprite: -1, last_mask: undefined
    };
}

/// @ignore
function __abut_refuse(_job, _value, _name, _wanted) {
    var _given = is_string(_value) ? "the text " + _value : string(_value);
    throw (_job.name + ": " + _name + " must be " + _wanted + ", not " + _given);
}

/// @ignore
function __abut_number(_job, _value, _name) {
    if (!is_numeric(_value) || is_nan(_value) || abs(_value) > 4000000) {
        __abut_refuse(_job, _value, _name, "a number from -4000000 to 4000000");
    }
    return real(_value);
}

/// @ignore
function __abut_flag(_job, _value, _name) {
    if (!is_numeric(_value)) __abut_refuse(_job, _value, _name, "true or false");
    return _value > 0.5;
}

/// @ignore
function __abut_is_handle_of(_value, _type) {
    return is_handle(_value) && string_pos("ref " + _type + " ", string(_value)) == 1;
}

/// @ignore
function __abut_include(_job, _obj, _part, _name) {
    if (is_array(_obj)) {
        for (var _i = 0; _i < array_length(_obj); _i++) __abut_include(_job, _obj[_i], _part, _name);
        return;
    }
    var _is_scope = !(is_handle(_obj) || is_numeric(_obj) || is_string(_obj) || is_undefined(_obj)); // self or other
    var _target = _is_scope ? variable_instance_get(_obj, "id") : _obj;
    var _is_wrong = !is_handle(_target) && (!is_numeric(_target) || is_bool(_target) || is_nan(_target));
    if (_is_wrong || __abut_is_handle_of(_target, "sprite") || __abut_is_handle_of(_target, "tileset")
        || __abut_is_handle_of(_target, "layer") || (is_handle(_target) && real(_target) == -1)) {
        __abut_refuse(_job, _obj, _name, "an object, an instance, a tile map or an array of them");
    }
    if (__abut_is_handle_of(_target, "instance") && !instance_exists(_target)) return;
    if (_target != noone) array_push(_job.targets, { target: _target, part: _part });
}

/// @ignore
function __abut_options(_job, _options, _allowed) {
    if (is_undefined(_options)) return;
    if (!is_struct(_options)) __abut_refuse(_job, _options, "options", "a struct");
    var _names = variable_struct_get_names(_options);
    for (var _i = 0; _i < array_length(_names); _i++) {
        var _name = _names[_i];
        var _value = variable_struct_get(_options, _name);
        if (!array_contains(_allowed, _name)) __abut_refuse(_job, _name, "each option", "one of " + string(_allowed));
        switch (_name) {
            case "one_way": __abut_include(_job, _value, global.__abut.part.one_way, _name); break;
            case "push": __abut_include(_job, _value, global.__abut.part.pushed, _name); break;
            case "top_down": _job.top_down = __abut_flag(_job, _value, _name); break;
            case "drop_through": _job.drop_through = __abut_flag(_job, _value, _name); break;
            case "crush": _job.crush = __abut_flag(_job, _value, _name); break;
            case "restitution": _job.restitution = __abut_number(_job, _value, _name); break;
            case "friction": _job.grip = __abut_number(_job, _value, _name); break;
            case "max_slope": _job.max_slope = __abut_number(_job, _value, _name); break;
            case "step_up": _job.step_up = __abut_number(_job, _value, _name); break;
            case "step_down": _job.step_down = __abut_number(_job, _value, _name); break;
            case "corner": _job.corner = __abut_number(_job, _value, _name); break;
            default:
                _job.response = array_get_index(["slide", "stop", "bounce"], _value);
                if (_job.response < 0) __abut_refuse(_job, _value, _name, "slide, stop or bounce");
        }
    }
}

/// @ignore
function __abut_caller(_job) {
    if (is_undefined(variable_instance_get(self, "object_index"))) {
        throw (_job.name + ": it must be called by an instance, and not by a struct");
    }
    return self;
}

/// @ignore
function __abut_motion(_name, _verb, _hsp, _vsp) {
    var _job = __abut_job(_name, _verb);
    _job.to_x = __abut_number(_job, _hsp, "hsp");
    _job.to_y = __abut_number(_job, _vsp, "vsp");
    return _job;
}

/// @ignore
function __abut_place(_name, _x, _y, _obj) {
    var _job = __abut_job(_name, global.__abut.verb.place);
    _job.from_x = __abut_number(_job, _x, "x");
    _job.from_y = __abut_number(_job, _y, "y");
    __abut_include(_job, _obj, global.__abut.part.wall, "obj");
    var _answer = __abut_answer(_job, __abut_caller(_job));
    return _answer.met[0].thing;
}

/// @ignore
function __abut_hit(_answer) {
    var _met = _answer.met[0];
    return [_met.thing, _answer.at_x, _answer.at_y, _met.normal_x, _met.normal_y];
}

// ---- Talking to the library ----

/// @ignore
function __abut_start(_message) {
    buffer_seek(global.__abut.buffer, buffer_seek_start, 0);
    buffer_write(global.__abut.buffer, buffer_f64, _message);
}

/// @ignore
function __abut_write(_numbers) {
    var _buffer = global.__abut.buffer;
    var _count = array_length(_numbers);
    for (var _i = 0; _i < _count; _i++) buffer_write(_buffer, buffer_f64, real(_numbers[_i]));
}

/// @ignore
function __abut_send(_job) {
    var _buffer = global.__abut.buffer;
    var _status = undefined;
    var _cause = "it is missing, or is not for this platform";
    try {
        _status = __abut_call(buffer_get_address(_buffer), buffer_tell(_buffer) / 8, floor(buffer_get_size(_buffer) / 8));
    } catch (_error) {
        _cause = is_string(_error) ? _error : string(_error.message);
    }
    if (!is_numeric(_status) || _status < global.__abut.status.answer || _status > global.__abut.status.error) {
        throw (_job.name + ": abut's library did not load (" + _cause + "). The extension abut_native has one for"
            + " Windows, macOS and Ubuntu on x64, macOS on Arm, and HTML5.");
    }
    buffer_seek(_buffer, buffer_seek_start, 0);
    if (_status == global.__abut.status.error) throw (_job.name + ": " + buffer_read(_buffer, buffer_string));
    var _count = buffer_read(_buffer, buffer_f64);
    var _numbers = array_create(_count, 0);
    for (var _i = 0; _i < _count; _i++) _numbers[_i] = buffer_read(_buffer, buffer_f64);
    return { status: _status, numbers: _numbers };
}

/// @ignore
function __abut_answer(_job, _caller) {
    __abut_start(global.__abut.message.ask);
    __abut_write([
        _job.verb, _job.from_x, _job.from_y, _job.to_x, _job.to_y, _job.top_down, _job.response, _job.restitution,
        _job.grip, _job.max_slope, _job.step_up, _job.step_down, _job.corner, _job.drop_through, _job.crush
    ]);
    if (is_undefined(_caller)) {
        array_push(_job.things, { source: noone });
        __abut_write(array_create(24, 0));
    } else {
        __abut_write_instance(_job, _caller, global.__abut.part.caller);
    }

    var _reply = __abut_send(_job);
    while (_reply.status != global.__abut.status.answer) {
        var _n = _reply.numbers;
        if (_reply.status == global.__abut.status.look) {
            __abut_look(_job, _n[0], _n[1], _n[2], _n[3]);
        } else {
            __abut_probe(_job.things[_n[0]], _n[1], _n[2], _n[3], _n[4]);
        }
        _reply = __abut_send(_job);
    }
    return __abut_apply(_job, _reply.numbers);
}

/// @ignore
function __abut_apply(_job, _n) {
    var _answer = {
        at_x: _n[0], at_y: _n[1], velocity_x: _n[2], velocity_y: _n[3], stuck: _n[4] > 0, met: [], moved: [], pinned: []
    };
    for (var _i = 5; _i < 14; _i += 3) {
        var _thing = (_n[_i] < 0) ? noone : _job.things[_n[_i]].source;
        array_push(_answer.met, { thing: _thing, normal_x: _n[_i + 1], normal_y: _n[_i + 2] });
    }
    for (var _j = 14; _j < array_length(_n); _j += 5) {
        var _instance = _job.things[_n[_j]].source;
        if (_n[_j + 3] > 0) {
            _instance.x = _n[_j + 1];
            _instance.y = _n[_j + 2];
            // The native runner has just rounded both to 32 bits, which would open gaps.
            variable_instance_set(_instance, "__abut_at", [_instance.x, _instance.y, _n[_j + 1], _n[_j + 2]]);
            if (_n[_j] > 0) array_push(_answer.moved, _instance.id);
        }
        if (_n[_j + 4] > 0) array_push(_answer.pinned, _instance.id);
    }
    return _answer;
}

// ---- What is in the room ----

/// @ignore
function __abut_look(_job, _left, _top, _right, _bottom) {
    var _found = global.__abut.found;
    __abut_start(global.__abut.message.found);
    for (var _t = 0; _t < array_length(_job.targets); _t++) {
        var _target = _job.targets[_t];
        ds_list_clear(_found);
        collision_rectangle_list(_left, _top, _right, _bottom, _target.target, false, _job.notme, _found, false);
        for (var _i = 0; _i < ds_list_size(_found); _i++) {
            var _source = ds_list_find_value(_found, _i);
            if (real(_source) >= 100000 && !__abut_is_handle_of(_source, "tilemap")) {
                __abut_write_instance(_job, _source, _target.part);
            } else {
                __abut_write_tiles(_job, _source, _target.part, _left, _top, _right, _bottom);
                break;
            }
        }
    }
}

/// A sprite that was made or replaced at run time can be changed, or deleted and its number used again, with no sign.
/// @ignore
function __abut_is_constant(_sprite, _is_bitmap) {
    if (ds_map_exists(global.__abut.kept, real(_sprite))) return true;
    var _name = sprite_get_name(_sprite);
    if (string_pos("__newsprite", _name) == 1) return false;
    if (string_lettersdigits(_name) != string_replace_all(_name, "_", "")) return false;
    if (!_is_bitmap) return true;
    // sprite_replace keeps the name, but moves the sprite to the corner of a texture page of its own.
    var _uvs = undefined;
    try {
        _uvs = sprite_get_uvs(_sprite, 0);
    } catch (_error) {
        _uvs = undefined; // its texture is not loaded
    }
    return is_array(_uvs) && (_uvs[0] > 0 || _uvs[1] > 0);
}

/// @ignore
function __abut_read_mask(_sprite, _instance) {
    var _info = sprite_get_info(_sprite);
    var _is_spine = _info.type == 2;
    var _mask = {
        is_bitmap: _info.type == 0,
        is_spine: _is_spine,
        is_constant: __abut_is_constant(_sprite, _info.type == 0),
        frames: max(_info.num_masks, 1),
        outline: (_info.use_mask && !_is_spine) ? global.__abut.outline.pixels : global.__abut.outline.upright_box
    };
    if (_info.use_mask || _is_spine) return _mask;
    // HTML5 does not say whether a rectangle turns. One that does leaves the corners of its box empty.
    var _width = max(sprite_get_bbox_right(_sprite) + 1 - sprite_get_bbox_left(_sprite), 1);
    var _height = max(sprite_get_bbox_bottom(_sprite) + 1 - sprite_get_bbox_top(_sprite), 1);
    var _was = __abut_pose(_instance, [0, 0, 64 / _width, 64 / _height, 45]);
    if (collision_point(_instance.bbox_left + 4, _instance.bbox_top + 4, _instance.id, true, false) == noone) {
        _mask.outline = global.__abut.outline.turning_box;
    }
    __abut_pose(_instance, _was);
    return _mask;
}

/// @ignore
function __abut_mask(_job, _sprite, _instance) {
    if (_job.last_sprite == real(_sprite)) return _job.last_mask;
    var _mask = ds_map_find_value(global.__abut.sprites, real(_sprite));
    if (is_undefined(_mask) || !__abut_is_constant(_sprite, _mask.is_bitmap)) {
        _mask = __abut_read_mask(_sprite, _instance);
        if (_mask.is_constant) ds_map_set(global.__abut.sprites, real(_sprite), _mask);
    }
    _job.last_sprite = real(_sprite);
    _job.last_mask = _mask;
    return _mask;
}

/// A Spine sprite's box and a nine-slice's do not simply stretch, so GameMaker is asked for those.
/// @ignore
function __abut_is_measured(_sprite, _mask) {
    if (!_mask.is_bitmap || _mask.outline == global.__abut.outline.pixels) return _mask.is_spine;
    var _slices = sprite_get_nineslice(_sprite);
    return _slices.enabled;
}

/// @ignore
function __abut_write_measured(_instance, _sprite, _mask) {
    // Some runtimes, and collision compatibility mode, end a box on its last pixel and not after it.
    var _was = __abut_pose(_instance, [0, 0, 1, 1, 0]);
    var _width = sprite_get_bbox_right(_sprite) + 1 - sprite_get_bbox_left(_sprite);
    var _shortfall = _mask.is_spine ? 0 : _width - (_instance.bbox_right - _instance.bbox_left);
    __abut_pose(_instance, [0, 0, _was[2], _was[3], 0]);
    __abut_write([
        1, 1, _was[4], _mask.outline, _instance.bbox_left, _instance.bbox_top,
        _instance.bbox_right - _instance.bbox_left + _shortfall,
        _instance.bbox_bottom - _instance.bbox_top + _shortfall, 0, 0
    ]);
    __abut_pose(_instance, _was);
}

/// Sets x, y, the scales and the angle, and gives what they were.
/// @ignore
function __abut_pose(_instance, _pose) {
    var _was = [_instance.x, _instance.y, _instance.image_xscale, _instance.image_yscale, _instance.image_angle];
    _instance.x = _pose[0];
    _instance.y = _pose[1];
    _instance.image_xscale = _pose[2];
    _instance.image_yscale = _pose[3];
    _instance.image_angle = _pose[4];
    return _was;
}

/// @ignore
function __abut_write_instance(_job, _instance, _part) {
    array_push(_job.things, { source: _instance, is_tile: false });
    var _at = variable_instance_get(_instance, "__abut_at");
    __abut_write([_part, _instance.id, -1, _instance.x, _instance.y]);
    __abut_write(is_array(_at) ? _at : [0, 0, 0, 0]);

    var _sprite = sprite_exists(_instance.mask_index) ? _instance.mask_index : _instance.sprite_index;
    if (!sprite_exists(_sprite) || !instance_exists(_instance.id)) {
        __abut_write(array_create(15, 0));
        return;
    }
    var _mask = __abut_mask(_job, _sprite, _instance);
    var _outline = _mask.outline;
    if (_outline == global.__abut.outline.pixels && !_job.prec) _outline = global.__abut.outline.upright_box;
    if (__abut_is_measured(_sprite, _mask)) {
        __abut_write_measured(_instance, _sprite, _mask);
    } else {
        var _left = sprite_get_bbox_left(_sprite);
        var _top = sprite_get_bbox_top(_sprite);
        __abut_write([
            _instance.image_xscale, _instance.image_yscale, _instance.image_angle, _outline, _left, _top,
            sprite_get_bbox_right(_sprite) + 1 - _left, sprite_get_bbox_bottom(_sprite) + 1 - _top,
            sprite_get_xoffset(_sprite), sprite_get_yoffset(_sprite)
        ]);
    }
    var _frame = (floor(_instance.image_index) % _mask.frames + _mask.frames) % _mask.frames;
    __abut_write([_sprite, -1, 0, _frame, _mask.is_constant]);
}

/// The sprite that layer_tilemap_set_colmask gave a tile map, or -1. Not every runtime has that.
/// @ignore
function __abut_sheet(_map) {
    var _sheet = -1;
    try {
        _sheet = layer_tilemap_get_colmask(_map);
    } catch (_error) {
        _sheet = -1;
    }
    return (!is_undefined(_sheet) && sprite_exists(_sheet)) ? _sheet : -1;
}

/// @ignore
function __abut_write_tiles(_job, _map, _part, _left, _top, _right, _bottom) {
    var _layer = layer_get_element_layer(_map);
    var _map_x = tilemap_get_x(_map) + layer_get_x(_layer);
    var _map_y = tilemap_get_y(_map) + layer_get_y(_layer);
    var _width = tilemap_get_tile_width(_map);
    var _height = tilemap_get_tile_height(_map);
    var _columns = tilemap_get_width(_map);
    var _first_column = max(floor((_left - _map_x) / _width), 0);
    var _last_column = min(floor((_right - _map_x) / _width), _columns - 1);
    var _last_row = min(floor((_bottom - _map_y) / _height), tilemap_get_height(_map) - 1);
    var _bits = tilemap_get_mask(_map) & tilemap_get_global_mask();
    var _outline = _job.prec ? global.__abut.outline.pixels : global.__abut.outline.upright_box;
    var _sheet = __abut_sheet(_map);
    var _is_constant = real(_sheet) < 0 || __abut_is_constant(_sheet, true);
    var _tileset = tilemap_get_tileset(_map);
    var _frame = floor(tilemap_get_frame(_map));

    for (var _row = max(floor((_top - _map_y) / _height), 0); _row <= _last_row; _row++) {
        for (var _column = _first_column; _column <= _last_column; _column++) {
            var _tile = tilemap_get(_map, _column, _row) & _bits;
            if (tile_get_index(_tile) == 0) continue;
            var _x = _map_x + _column * _width;
            var _y = _map_y + _row * _height;
            array_push(_job.things, { source: _map, is_tile: true, cell_x: _x, cell_y: _y });
            __abut_write([
                _part, _map, _row * _columns + _column, _x, _y, 0, 0, 0, 0, 1, 1, 0, _outline, 0, 0, _width, _height, 0, 0,
                _sheet, _tileset, _tile, _frame, _is_constant
            ]);
        }
    }
}

/// Reads some pixels of a mask, by asking GameMaker about each. An instance is laid on the room's origin meanwhile.
/// @ignore
function __abut_probe(_thing, _left, _top, _width, _height) {
    var _source = _thing.source;
    var _was = undefined;
    // A quarter of the way into a pixel is that pixel whether the runner rounds the point or floors it.
    var _x = _left + 0.25;
    var _y = _top + 0.25;
    if (_thing.is_tile) {
        _x += _thing.cell_x;
        _y += _thing.cell_y;
    } else {
        var _sprite = sprite_exists(_source.mask_index) ? _source.mask_index : _source.sprite_index;
        _was = __abut_pose(_source, [sprite_get_xoffset(_sprite), sprite_get_yoffset(_sprite), 1, 1, 0]);
    }
    var _buffer = global.__abut.buffer;
    var _obj = _thing.is_tile ? _source : _source.id;
    __abut_start(global.__abut.message.pixels);
    for (var _row = 0; _row < _height; _row++) {
        for (var _column = 0; _column < _width; _column++) {
            var _is_set = collision_point(_x + _column, _y + _row, _obj, true, false) != noone;
            buffer_write(_buffer, buffer_f64, _is_set ? 1 : 0);
        }
    }
    if (!_thing.is_tile) __abut_pose(_source, _was);
}
