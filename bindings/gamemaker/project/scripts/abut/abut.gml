// abut: exact collision and movement for the instances and tile maps that a game already has.
// Each `obj` is what GameMaker's own collision functions take: an object, an instance, a tile map, `all`, or an array.

/// @description Where a line first hits: [instance, x, y, normal x, normal y], or noone and the line's end.
/// @param {Real} x1
/// @param {Real} y1
/// @param {Real} x2
/// @param {Real} y2
/// @param {Any} obj What the line can hit.
/// @param {Bool} prec Whether precise masks count, or only their bounding boxes.
/// @param {Bool} notme Whether to leave out the caller.
/// @returns {Array}
function abut_collision_line_point(_x1, _y1, _x2, _y2, _obj, _prec, _notme) {
    var _job = __abut_job("abut_collision_line_point", global.__abut.verb.line);
    _job.from_x = __abut_number(_job, _x1, "x1");
    _job.from_y = __abut_number(_job, _y1, "y1");
    _job.to_x = __abut_number(_job, _x2, "x2");
    _job.to_y = __abut_number(_job, _y2, "y2");
    _job.prec = __abut_flag(_job, _prec, "prec");
    _job.notme = __abut_flag(_job, _notme, "notme");
    __abut_include(_job, _obj, global.__abut.part.wall, "obj");
    return __abut_hit(__abut_answer(_job, undefined));
}

/// @description How far the caller could go: [instance, x, y, normal x, normal y], with the position where it would stop, flush. If nothing is in the way, noone and the end of the move. It moves nothing.
/// @param {Real} dx
/// @param {Real} dy
/// @param {Any} obj What can stop it.
/// @returns {Array}
function abut_sweep(_dx, _dy, _obj) {
    var _job = __abut_job("abut_sweep", global.__abut.verb.sweep);
    _job.to_x = __abut_number(_job, _dx, "dx");
    _job.to_y = __abut_number(_job, _dy, "dy");
    __abut_include(_job, _obj, global.__abut.part.wall, "obj");
    return __abut_hit(__abut_answer(_job, __abut_caller(_job)));
}

/// @description What the caller would overlap at a position, by however little, or noone. Touching is not overlap.
/// @param {Real} x
/// @param {Real} y
/// @param {Any} obj What to look for.
/// @returns {Any}
function abut_instance_place(_x, _y, _obj) {
    return __abut_place("abut_instance_place", _x, _y, _obj);
}

/// @description Whether the caller would overlap anything at a position, by however little. Touching is not overlap.
/// @param {Real} x
/// @param {Real} y
/// @param {Any} obj What to look for.
/// @returns {Bool}
function abut_place_meeting(_x, _y, _obj) {
    return __abut_place("abut_place_meeting", _x, _y, _obj) != noone;
}

/// @description Moves the caller in a straight line, and slides along what it meets. Gives {hit, normal_x, normal_y, hsp, vsp, stuck}: what it met first, or noone, and its speeds as the surfaces have turned them.
/// @param {Real} hsp
/// @param {Real} vsp
/// @param {Any} obj What blocks it.
/// @param {Struct} [options] Any of: response ("slide", "stop" or "bounce"), restitution, friction, one_way (an obj), push (an obj), top_down.
/// @returns {Struct}
function abut_move(_hsp, _vsp, _obj, _options = undefined) {
    var _job = __abut_motion("abut_move", global.__abut.verb.move, _hsp, _vsp);
    __abut_include(_job, _obj, global.__abut.part.wall, "obj");
    __abut_options(_job, _options, ["response", "restitution", "friction", "one_way", "push", "top_down"]);
    var _answer = __abut_answer(_job, __abut_caller(_job));
    return {
        hit: _answer.met[0].thing,
        normal_x: _answer.met[0].normal_x,
        normal_y: _answer.met[0].normal_y,
        hsp: _answer.velocity_x,
        vsp: _answer.velocity_y,
        stuck: _answer.stuck
    };
}

/// @description The platformer's move: sideways, following the floor over slopes and ledges, then up or down. Gives {on_floor, on_wall, on_ceiling, floor_id, wall_id, ceiling_id, floor_normal_x, floor_normal_y, wall_normal_x, stuck}.
/// @param {Real} hsp
/// @param {Real} vsp
/// @param {Any} obj What blocks it.
/// @param {Struct} [options] Any of: max_slope (45), step_up (1), step_down (1), corner (0), one_way (an obj), drop_through, push (an obj).
/// @returns {Struct}
function abut_walk(_hsp, _vsp, _obj, _options = undefined) {
    var _job = __abut_motion("abut_walk", global.__abut.verb.walk, _hsp, _vsp);
    __abut_include(_job, _obj, global.__abut.part.wall, "obj");
    __abut_options(_job, _options, ["max_slope", "step_up", "step_down", "corner", "one_way", "drop_through", "push"]);
    var _answer = __abut_answer(_job, __abut_caller(_job));
    var _met = _answer.met;
    return {
        on_floor: _met[0].thing != noone,
        on_wall: _met[1].thing != noone,
        on_ceiling: _met[2].thing != noone,
        floor_id: _met[0].thing,
        wall_id: _met[1].thing,
        ceiling_id: _met[2].thing,
        floor_normal_x: _met[0].normal_x,
        floor_normal_y: _met[0].normal_y,
        wall_normal_x: _met[1].normal_x,
        stuck: _answer.stuck
    };
}

/// @description Moves the caller, pushing what is in its way and carrying what is on top, all left flush. It sets the x and y of all that it moves. Gives {halted, moved, pinned}: whether it stopped short, and arrays of the other instances that moved and of those caught in a jam.
/// @param {Real} hsp
/// @param {Real} vsp
/// @param {Any} pushed What it can push. These push one another too.
/// @param {Any} [walls] What stops them. It stops the caller only if that is itself one of `pushed`.
/// @param {Struct} [options] Any of: crush, step_up (1), one_way (an obj), top_down.
/// @returns {Struct}
function abut_move_pushed(_hsp, _vsp, _pushed, _walls = noone, _options = undefined) {
    var _job = __abut_motion("abut_move_pushed", global.__abut.verb.push, _hsp, _vsp);
    __abut_include(_job, _pushed, global.__abut.part.pushed, "pushed");
    __abut_include(_job, _walls, global.__abut.part.wall, "walls");
    __abut_options(_job, _options, ["crush", "step_up", "one_way", "top_down"]);
    var _answer = __abut_answer(_job, __abut_caller(_job));
    return { halted: _answer.stuck, moved: _answer.moved, pinned: _answer.pinned };
}

/// @description Has abut read a sprite's mask afresh, and keep it from then on. It speeds up a precise sprite that was made at run time, whose mask is otherwise read on every call. Call it again whenever you change that mask, or the mask of a sprite from the editor.
/// @param {Asset.GMSprite} sprite
/// @param {Bool} [keep] Pass false before you delete the sprite, since a new one may get its number.
function abut_keep_mask(_sprite, _keep = true) {
    var _job = __abut_job("abut_keep_mask", undefined);
    if (!(is_numeric(_sprite) || is_handle(_sprite)) || !sprite_exists(_sprite)) {
        __abut_refuse(_job, _sprite, "sprite", "a sprite");
    }
    ds_map_delete(global.__abut.sprites, real(_sprite));
    ds_map_delete(global.__abut.kept, real(_sprite));
    if (__abut_flag(_job, _keep, "keep")) ds_map_set(global.__abut.kept, real(_sprite), true);
    __abut_start(global.__abut.message.forget);
    __abut_write([real(_sprite)]);
    __abut_send(_job);
}
