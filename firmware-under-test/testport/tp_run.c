/* Power and the two clocks. An instant is one run of the firmware, with its inputs before and its report after. */
#include "tp_port.h"

HalTime hal_now(void) { return tp.unit.now; }
uint32_t hal_seed(void) { return tp.unit.boot.seed; }

static HalTime hands_wake(void)
{
    return hal_earlier(tp_hand_wake(&tp.unit.injected), tp_hand_wake(&tp.unit.on_switches));
}

HalTime tp_run_wake(void)
{
    const TpUnit *unit = &tp.unit;
    if (!unit->powered)
        return HAL_NEVER;
    HalTime wake = hal_earlier(hal_earlier(unit->firmware_wake, hands_wake()), tp_timed_wake());
    if (unit->speaker.playing)
        wake = hal_earlier(wake, unit->speaker.ends_at);
    return hal_earlier(wake > unit->now ? wake : unit->now + 1, HAL_NEVER);
}

void tp_run_begin_instant(HalTime now)
{
    TpUnit *unit = &tp.unit;
    if (tp.board->feed_watchdog)
        tp.board->feed_watchdog();
    unit->now = now;
    unit->queue.stamped = false;
    tp_hand_release_due(&unit->injected);
    tp_hand_release_due(&unit->on_switches);
    if (now >= unit->speaker.ends_at)
        hal_sound_stop();
}

void tp_run_finish_instant(void)
{
    TpUnit *unit = &tp.unit;
    tp_hand_turn_due(&unit->injected);
    tp_hand_turn_due(&unit->on_switches);
    uint32_t began = unit->boot.real_clock ? tp_timer() : 0;
    unit->firmware_wake = unit->boot.test_mode ? tp_test_mode_step() : firmware.step();
    uint32_t took = unit->boot.real_clock ? tp_timer() - began : 0;
    if (took > unit->timed.longest_step)
        unit->timed.longest_step = took;
    tp_panel_report();
    tp_speaker_report();
}

static void run_instant(HalTime now)
{
    tp_run_begin_instant(now);
    tp_run_finish_instant();
}

void tp_run_until_event(HalTime until)
{
    while (!tp.unit.queue.stamped) {
        HalTime wake = tp_run_wake();
        if (wake > until || wake == HAL_NEVER) {
            tp.unit.now = until;
            return;
        }
        run_instant(wake);
    }
}

void tp_run_typing(const TpTyping *typing)
{
    TpUnit *unit = &tp.unit;
    HalTime at = typing->at;
    for (unsigned i = 0; i < typing->count; i++) {
        tp_run_begin_instant(at);
        tp_hand_press(&unit->injected, typing->keys[i], typing->press);
        tp_run_finish_instant();
        at += typing->gap;
        tp_run_until_event(hal_earlier(at - 1, typing->until));
        /* If a key and a timer shared an instant, the host could not tell whether that key had been pressed. */
        if (unit->queue.stamped || at > typing->until || tp_run_wake() <= at)
            break;
    }
    while (unit->queue.stamped && unit->speaker.playing && unit->queue.length < TP_QUEUE_SIZE / 4) {
        unit->queue.stamped = false;
        tp_run_until_event(typing->until);
    }
}

/* A board that was held up must still show the firmware every injected edge, or a detent or a press would be lost. */
HalTime tp_run_catch_up(void)
{
    HalTime now = tp_timed_now();
    while (hands_wake() < now)
        run_instant(hands_wake());
    return now;
}

uint32_t testport_poll(void)
{
    if (!tp.unit.powered || !tp.unit.boot.real_clock)
        return HAL_NEVER;
    run_instant(tp_run_catch_up());
    tp_timed_apply_due();
    HalTime wake = tp_run_wake();
    bool never = wake == HAL_NEVER || (tp.unit.timed.limited && wake > tp.unit.timed.limit);
    return never ? HAL_NEVER : wake - tp.unit.now;
}

void tp_run_halt(void)
{
    hal_sound_stop();
    tp_panel_blank();
    tp.unit = (TpUnit){0};
}

/* A console that was off has heard nothing. */
static void forget_link(void)
{
    uint8_t stale[HAL_MAX_LINK_WRITE];
    while (tp.board->link_read && tp.board->link_read(stale, sizeof stale) == sizeof stale)
        continue;
}

void tp_run_boot(TpBoot boot)
{
    tp_run_halt();
    forget_link();
    tp.unit.boot = boot;
    tp.unit.powered = true;
    tp.unit.timed.limited = boot.held;
    if (boot.real_clock)
        tp.unit.epoch = tp.board->milliseconds();
    tp_run_begin_instant(0);
    if (boot.test_mode)
        tp_test_mode_init();
    else
        firmware.init();
    tp_run_finish_instant();
}

void testport_power_on(uint32_t seed) { tp_run_boot((TpBoot){.seed = seed, .real_clock = true}); }
