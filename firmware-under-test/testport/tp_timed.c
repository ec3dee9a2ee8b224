/* The feature `timed`: on the real clock, inputs that wait for their moment, and a clock that the host can hold. */
#include "tp_port.h"

uint32_t tp_timer(void) { return tp.board->milliseconds() - tp.unit.epoch; }

HalTime tp_timed_now(void)
{
    TpTimed *timed = &tp.unit.timed;
    uint32_t time = tp_timer() - timed->held_for;
    if (timed->limited && time > timed->limit) {
        timed->held_for += time - timed->limit;
        time = timed->limit;
    }
    return hal_earlier(time, HAL_NEVER);
}

/* The clock never goes back, so a limit that has passed holds it where it is. */
void tp_timed_hold_at(HalTime limit)
{
    TpTimed *timed = &tp.unit.timed;
    timed->limit = limit > tp.unit.now ? limit : tp.unit.now;
    timed->limited = true;
}

static TpWaiting *waiting(unsigned place)
{
    TpTimed *timed = &tp.unit.timed;
    return &timed->waiting[(timed->first + place) % TP_MAX_WAITING];
}

TpResult tp_timed_add(TpReader actions, HalTime at)
{
    TpTimed *timed = &tp.unit.timed;
    size_t length = (size_t)(actions.end - actions.next);
    if (length > TP_WAITING_SIZE || (timed->count && at < waiting(timed->count - 1)->at))
        return TP_ERR_SYNTAX;
    if (timed->count == TP_MAX_WAITING)
        return TP_ERR_STATE;
    TpWaiting *added = waiting(timed->count++);
    added->at = at;
    added->length = length;
    for (size_t i = 0; i < length; i++)
        added->actions[i] = actions.next[i];
    return TP_OK;
}

HalTime tp_timed_wake(void) { return tp.unit.timed.count ? waiting(0)->at : HAL_NEVER; }

/* An input that is overdue is applied now, and says so. To date it back would hide a firmware that blocks. */
void tp_timed_apply_due(void)
{
    TpTimed *timed = &tp.unit.timed;
    while (timed->count && waiting(0)->at <= tp.unit.now) {
        const TpWaiting *due = waiting(0);
        TpReader actions = {due->actions, due->actions + due->length, false};
        timed->first = (timed->first + 1) % TP_MAX_WAITING;
        timed->count--;
        if (tp_actions_check(actions, tp.unit.now) != TP_OK) /* too many presses overlap by now */
            continue;
        tp_run_begin_instant(tp.unit.now);
        tp_event_number('A', (int)tp.unit.now);
        tp_actions_apply(actions);
        tp_run_finish_instant();
    }
}
