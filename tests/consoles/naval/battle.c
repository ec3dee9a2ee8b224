/* The battle. Both consoles work out every shot; the one that fires keeps time for the two. */
#include "console.h"
#include "gunner.h"
#include "panel.h"
#include "sound.h"

enum { AIM_MS = 5000, FLASH_MS = 300, THINK_MS = 650, MUTED_THINK_MS = 250 };
enum { AIM_PERIOD = 640, FLIGHT_PERIOD = 140, RESULT_PERIOD = 280, FLASH_PERIOD = 100 };

typedef enum { CALLING, FLIGHT, RESULT } Beat;

typedef struct {
    unsigned shots, hits;
} Tally;

static struct Battle {
    Beat beat;
    bool my_turn;
    unsigned round, aim, flash;
    bool refused;
    uint8_t volley[SHIPS];
    bool called[CELLS];
    unsigned allowed, calls, shot;
    Tally tally[2]; /* theirs, mine */
    struct {
        Mark mark;
        unsigned cell, ship;
        bool mine;
    } last;
} battle;

static Sea *target(void) { return battle.my_turn ? &console.theirs : &console.mine; }
static const Sea *attacker(void) { return battle.my_turn ? &console.mine : &console.theirs; }
static bool keeps_time(void) { return battle.my_turn || console.role == SOLO; }
static bool is_open(unsigned cell) { return board_has(cell) && !target()->mark[cell] && !battle.called[cell]; }

static void begin_turn(bool mine)
{
    if (mine != battle.my_turn && mine == (console.role != GUEST))
        battle.round++;
    battle.my_turn = mine;
    battle.beat = CALLING;
    battle.calls = battle.shot = 0;
    battle.allowed = settings.rule[SALVO] ? sea_afloat(attacker()) : 1;
    if (battle.allowed > sea_count(target(), UNTRIED))
        battle.allowed = sea_count(target(), UNTRIED);
    if (!mine && console.role == SOLO)
        console_after(sound_level() ? THINK_MS : MUTED_THINK_MS);
}

static void begin_beat(Beat beat, Clip clip)
{
    uint32_t length = sound_play(clip);
    battle.beat = beat;
    if (keeps_time())
        console_after(length);
}

static void call(unsigned cell)
{
    battle.aim = NONE;
    battle.called[cell] = true;
    battle.volley[battle.calls++] = (uint8_t)cell;
    if (battle.calls == battle.allowed)
        begin_beat(FLIGHT, CLIP_LAUNCH);
}

static void land(void)
{
    unsigned cell = battle.volley[battle.shot];
    Mark mark = sea_strike(target(), cell);
    battle.called[cell] = false;
    battle.last.mark = mark;
    battle.last.cell = cell;
    battle.last.ship = target()->ship[cell];
    battle.last.mine = battle.my_turn;
    battle.tally[battle.my_turn].shots++;
    battle.tally[battle.my_turn].hits += mark != MISS;
    begin_beat(RESULT, mark == MISS ? CLIP_MISS : mark == HIT ? CLIP_HIT : CLIP_SINK);
}

static void end_beat(void)
{
    bool again = settings.rule[FIRE_AGAIN] && battle.last.mark != MISS;
    if (battle.beat == FLIGHT)
        land();
    else if (!sea_afloat(target()))
        debrief_open(battle.my_turn, battle.last.mark == WRECK ? battle.last.ship : NONE);
    else if (++battle.shot < battle.calls)
        begin_beat(FLIGHT, CLIP_LAUNCH);
    else
        begin_turn(again ? battle.my_turn : !battle.my_turn);
}

static void set_aim(unsigned cell)
{
    if (cell != battle.aim)
        console_tell((Message){MSG_AIM, {(uint8_t)cell}});
    battle.aim = cell;
}

/* Ends an aim or a refusal; they share the timer, as they never overlap. */
static void stand_down(void)
{
    set_aim(NONE);
    battle.flash = NONE;
    battle.refused = false;
    console.timer = HAL_NEVER;
}

static void timer(void)
{
    enum { NOTICE_MS = 1200 };
    if (battle.beat != CALLING) {
        console_tell((Message){.type = MSG_BEAT});
        end_beat();
    } else if (!battle.my_turn) {
        while (battle.beat == CALLING)
            call(gunner_choose(console.mine.mark, battle.called));
    } else if (battle.flash != NONE) {
        battle.flash = NONE; /* the words stay on, to be read */
        console_after(NOTICE_MS);
    } else {
        stand_down();
    }
}

static void key(unsigned cell)
{
    if (!battle.my_turn || battle.beat != CALLING)
        return;
    if (cell == battle.aim) {
        console.timer = HAL_NEVER;
        console_tell((Message){MSG_CALL, {(uint8_t)cell}});
        call(cell);
        return;
    }
    bool stray = battle.aim != NONE;
    stand_down();
    if (stray || !board_has(cell))
        return;
    if (is_open(cell)) {
        set_aim(cell);
        console_after(AIM_MS);
    } else {
        battle.flash = cell;
        battle.refused = true;
        console_after(FLASH_MS);
    }
}

static void push(void)
{
    if (battle.my_turn && battle.beat == CALLING)
        stand_down();
}

static void turn(int detent)
{
    sound_turn(detent);
    if (battle.beat == CALLING) /* a pip would cut a shot's sound short */
        sound_play(CLIP_PIP);
}

static void hear(const Message *message)
{
    if (battle.my_turn)
        return;
    if (battle.beat != CALLING) {
        if (message->type == MSG_BEAT)
            end_beat();
    } else if (message->type == MSG_AIM) {
        battle.aim = is_open(message->data[0]) ? message->data[0] : NONE;
    } else if (message->type == MSG_CALL && is_open(message->data[0])) {
        call(message->data[0]);
    }
}

static void draw_grid(void)
{
    panel_sea(target(), battle.my_turn ? WATER : WHITE);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        bool sinking = battle.last.mark == WRECK && target()->ship[cell] == battle.last.ship;
        if (battle.beat == RESULT && (cell == battle.last.cell || sinking))
            panel_light(cell, HAL_BLINK(battle.last.mark == MISS ? GREEN : RED, RESULT_PERIOD));
        else if (battle.called[cell])
            panel_light(cell, HAL_STEADY(YELLOW));
    }
    if (battle.beat == FLIGHT)
        panel_light(battle.volley[battle.shot], HAL_BLINK(YELLOW, FLIGHT_PERIOD));
    panel_light(battle.aim, HAL_BLINK(YELLOW, AIM_PERIOD));
    panel_light(battle.flash, HAL_BLINK(CYAN, FLASH_PERIOD));
}

static void draw_status(void)
{
    if (battle.refused)
        panel_text(1, 0, "ALREADY FIRED");
    else if (battle.beat != CALLING)
        panel_text(1, 0, battle.my_turn ? "Outgoing to %c" : "Incoming at %c", (unsigned)battle.volley[battle.shot]);
    else if (battle.aim != NONE)
        panel_text(1, 0, battle.my_turn ? "Armed %c: press it again" : "Opponent aims at %c", battle.aim);
    else
        panel_text(1, 0, battle.my_turn ? "Your turn: select a cell" : "Opponent's turn");
    if (settings.rule[SALVO] && battle.beat == CALLING)
        panel_text(2, 0, "Salvo: %u of %u called", battle.calls, battle.allowed);
    else if (settings.rule[SALVO])
        panel_text(2, 0, "Salvo: shot %u of %u", battle.shot + 1, battle.calls);
}

static void draw_last_shot(void)
{
    if (battle.last.mark == UNTRIED || battle.beat == FLIGHT)
        return;
    panel_text(3, 0, "%s shot %c: %s", battle.last.mine ? "Your" : "Their", battle.last.cell,
               battle.last.mark == MISS ? "miss" : "hit");
    if (battle.last.mark == WRECK && battle.beat == RESULT)
        panel_text(4, 0, battle.last.mine ? "YOU SANK THEIR %S" : "They sank your %s",
                   SHIP_CLASS[battle.last.ship].name);
}

static void draw(void)
{
    const Tally *mine = &battle.tally[true], *theirs = &battle.tally[false];
    draw_grid();
    panel_text(0, 0, battle.my_turn ? "YOUR SHOTS" : "YOUR FLEET");
    panel_text(0, 23, "Round %u", battle.round);
    draw_status();
    draw_last_shot();
    panel_text(5, 0, "Score   own %u/%u", mine->hits, mine->shots);
    panel_text(5, 20, "opp %u/%u", theirs->hits, theirs->shots);
    if (settings.rule[ANNOUNCE]) { /* these counts would give a sinking away */
        panel_text(6, 0, "Afloat  own %u", sea_afloat(&console.mine));
        panel_text(6, 20, "opp %u", sea_afloat(&console.theirs));
    }
    panel_text(7, 0, sound_level() ? "Volume  %u/%u" : "Volume  off", sound_level(), (unsigned)SOUND_MAX);
}

static const Page BATTLE = {.key = key, .push = push, .turn = turn, .timer = timer, .hear = hear, .draw = draw};

void battle_open(void)
{
    bool first = console.role != GUEST;
    battle = (struct Battle){.my_turn = first, .round = 1, .aim = NONE, .flash = NONE};
    console_open(&BATTLE);
    begin_turn(first);
}
