/* Power-on, inputs, sound and the main loop. */
#include "console.h"
#include "debounce.h"
#include "firmware.h"

Console con;
Game game;
static Debounce keys;
static int dial_position, dial_edges;

static const FirmwareClip clips[] = {
    {"splash", 900}, {"boom", 1300}, {"glug", 2400}, {"whistle", 1500},
    {"beep", 70},    {"buzz", 250},  {"fanfare", 3000}, {"dirge", 3000},
};

void enter(Phase phase)
{
    con.phase = phase;
    con.cursor = 0;
    con.due = HAL_NEVER;
}

void notice(const char *first, const char *second)
{
    int n = 0;
    while (*first && n < HAL_SCREEN_COLUMNS)
        con.notice[n++] = *first++;
    while (*second && n < HAL_SCREEN_COLUMNS)
        con.notice[n++] = *second++;
    con.notice[n] = 0;
    con.notice_until = n ? hal_now() + LINGER_MS : HAL_NEVER;
}

void play(const char *clip)
{
    if (con.volume)
        hal_sound_play(clip, con.volume * 255 / MAX_VOLUME);
}

void play_paced(int clip) { play(clips[clip].name); }

Pace own_pace(void)
{
    Pace pace = {0};
    for (int clip = 0; con.volume && clip < PACED_CLIPS; clip++)
        pace.ms[clip] = hal_clip_length(clips[clip].name);
    return pace;
}

void turn_volume(int detents)
{
    int volume = con.volume + detents;
    if (volume < 0 || volume > MAX_VOLUME)
        return;
    con.volume = volume;
    if (!volume)
        hal_sound_stop();
    else if (con.phase != LAUNCH && con.phase != IMPACT) /* a beep would cut the shot's sound */
        play("beep");
    if (con.linked)
        link_send_pace();
}

static int read_dial(void)
{
    static const int order[] = {0, 1, 3, 2};
    int position = order[hal_dial() & 3], move = (position - dial_position) & 3;
    dial_position = position;
    dial_edges += (move == 1) - (move == 3);
    if (position)
        return 0;
    int detents = dial_edges / 3;
    dial_edges = 0;
    return detents;
}

static void turn(int detents)
{
    int length = menu_length(), cursor = con.cursor + detents;
    if (!length) {
        turn_volume(detents);
    } else if (cursor >= 0 && cursor < length) {
        con.cursor = cursor;
        if (con.phase == EDIT)
            clear_marks();
    }
}

static void press(int key)
{
    bool placing = con.phase >= ASK_METHOD && con.phase <= EDIT;
    if (key != DIAL_KEY) {
        if (on_board(key) && (con.phase == AUTO || con.phase == EDIT))
            place_cell(key);
        else if (con.phase == TURN && game.my_turn)
            battle_cell(key);
    } else if (placing) {
        place_press();
    } else if (con.phase == TURN) {
        game.aim = NONE;
    } else {
        wizard_press();
    }
}

static void init(void)
{
    con = (Console){.volume = 3, .notice_until = HAL_NEVER};
    game = (Game){.aim = NONE, .flash = NONE};
    keys = (Debounce){0};
    dial_position = dial_edges = 0;
    random_seed(hal_seed());
    link_reset();
    go_title();
}

static HalTime step(void)
{
    HalTime now = hal_now();
    if (now >= con.notice_until)
        notice("", "");
    battle_poll();
    link_poll();
    int detents = read_dial();
    if (detents)
        turn(detents);
    debounce_scan(&keys, hal_keys(), now);
    for (int key; (key = debounce_take_press(&keys)) != DEBOUNCE_NO_KEY;)
        press(key);
    battle_poll();
    draw_lights();
    HalTime next = hal_earlier(draw_screen(), hal_earlier(con.due, con.notice_until));
    if (game.aim != NONE)
        next = hal_earlier(next, game.aim_until);
    if (game.flash != NONE)
        next = hal_earlier(next, game.flash_until);
    return next;
}

const Firmware firmware = {
    .product = "oceanbattle", .key_count = 145, .light_count = 144, .has_screen = true, .has_dial = true,
    .clips = clips, .clip_count = sizeof clips / sizeof *clips, .init = init, .step = step,
};
