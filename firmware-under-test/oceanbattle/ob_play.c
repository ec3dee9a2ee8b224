/* The battle in time: presses, beats, sounds and the reveal. The console whose player shoots keeps the time and tells
 * its peer of each move. The peer keeps no time, and makes the same moves as the news arrives. */
#include "ob_console.h"

static void start_timer(ObConsole *console, uint32_t duration) { console->timer = hal_now() + duration; }

static bool keeps_time(const ObConsole *console) { return console->battle.shooter == OB_US || ob_is_solo(console); }

static const char *clip_of_beat(const ObBattle *battle)
{
    static const char *const RESULTS[] = {[OB_MISS] = OB_CLIP_MISS, [OB_HIT] = OB_CLIP_HIT, [OB_SUNK] = OB_CLIP_SUNK};
    return battle->phase == OB_LAUNCH ? OB_CLIP_LAUNCH : RESULTS[battle->outcome];
}

static void begin_beat(ObConsole *console)
{
    const char *clip = clip_of_beat(&console->battle);
    if (console->volume)
        hal_sound_play(clip, console->volume);
    if (keeps_time(console))
        start_timer(console, console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS);
}

static void reveal(ObConsole *console, ObPlayer whose)
{
    console->revealed = whose;
    start_timer(console, OB_REVEAL_MS);
}

/* Starts whatever the battle has just come to. */
static void carry_on(ObConsole *console)
{
    const ObBattle *battle = &console->battle;
    console->timer = HAL_NEVER;
    if (battle->phase == OB_OVER) {
        ob_open(console, OB_SCREEN_REVEAL);
        reveal(console, OB_THEM);
    } else if (ob_battle_in_shot(battle)) {
        begin_beat(console);
    } else if (battle->shooter == OB_THEM && ob_is_solo(console)) {
        start_timer(console, OB_COMPUTER_PRESS_MS);
    } else if (battle->shooter == OB_US && battle->aim != OB_NO_CELL) {
        start_timer(console, OB_AIM_MS);
    }
}

static void tell_our_move(ObConsole *console, ObNewsKind kind, unsigned cell)
{
    if (console->battle.shooter == OB_US)
        ob_link_tell(&console->link, kind, cell, 0);
}

static void aim(ObConsole *console, unsigned cell)
{
    tell_our_move(console, OB_NEWS_AIM, cell);
    console->battle.aim = cell;
    carry_on(console);
}

static void call(ObConsole *console, unsigned cell)
{
    tell_our_move(console, OB_NEWS_CALL, cell);
    ob_battle_call(&console->battle, cell);
    carry_on(console);
}

static void end_beat(ObConsole *console)
{
    tell_our_move(console, OB_NEWS_BEAT, 0);
    hal_sound_stop();
    ob_battle_end_beat(&console->battle);
    carry_on(console);
}

void ob_play_begin(ObConsole *console)
{
    ObPlayer first = ob_is_host(console) ? OB_US : OB_THEM;
    ob_battle_begin(&console->battle, &console->rules, &console->placing.ours, &console->placing.theirs, first);
    ob_open(console, OB_SCREEN_BATTLE);
    carry_on(console);
}

static bool is_ours_to_call(const ObBattle *battle) { return battle->shooter == OB_US && battle->phase == OB_CALLING; }

void ob_play_press(ObConsole *console, unsigned cell)
{
    const ObBattle *battle = &console->battle;
    if (!is_ours_to_call(battle))
        return;
    console->refused = OB_NO_CELL;
    if (cell == battle->aim) {
        call(console, cell);
    } else if (battle->aim != OB_NO_CELL) {
        aim(console, OB_NO_CELL);
    } else if (ob_battle_is_fired(battle, cell)) {
        console->refused = cell;
        start_timer(console, OB_REFUSAL_MS);
    } else if (ob_battle_may_call(battle, cell)) {
        aim(console, cell);
    }
}

void ob_play_push(ObConsole *console)
{
    if (is_ours_to_call(&console->battle) && console->battle.aim != OB_NO_CELL)
        aim(console, OB_NO_CELL);
}

static void press_for_computer(ObConsole *console)
{
    const ObBattle *battle = &console->battle;
    if (battle->aim != OB_NO_CELL) {
        call(console, battle->aim);
        return;
    }
    ObSelection allowed;
    for (unsigned cell = 0; cell < OB_CELLS; cell++)
        allowed.cells[cell] = ob_battle_may_call(battle, cell);
    aim(console, ob_computer_choose(&console->computer, &battle->rules, &battle->sides[OB_THEM].chart, &allowed));
}

void ob_play_timer(ObConsole *console)
{
    const ObBattle *battle = &console->battle;
    if (battle->phase == OB_OVER)
        reveal(console, ob_other(console->revealed));
    else if (ob_battle_in_shot(battle))
        end_beat(console);
    else if (battle->shooter == OB_THEM)
        press_for_computer(console);
    else if (battle->aim != OB_NO_CELL)
        aim(console, OB_NO_CELL);
    else
        console->refused = OB_NO_CELL;
}

void ob_play_hear(ObConsole *console, ObNews news)
{
    const ObBattle *battle = &console->battle;
    if (battle->shooter != OB_THEM)
        return;
    if (news.kind == OB_NEWS_AIM && battle->phase == OB_CALLING)
        aim(console, ob_battle_may_call(battle, news.first) ? news.first : OB_NO_CELL);
    else if (news.kind == OB_NEWS_CALL && ob_battle_may_call(battle, news.first))
        call(console, news.first);
    else if (news.kind == OB_NEWS_BEAT && ob_battle_in_shot(battle))
        end_beat(console);
}
