/* HELLO, CLIP, BOOT, HALT, DO, TYPE, MORE and CLOCK. */
#include "tp_port.h"

#ifndef RIG_BUILD_ID
#define RIG_BUILD_ID "unknown"
#endif

enum { BUILD_ID_LENGTH = 16 };

/* `rig flash` looks for this in an image. It is volatile so that the compiler keeps it whole. */
#define BUILD_TAG "RIG_BUILD_ID="
static const volatile char TAGGED_BUILD_ID[] = BUILD_TAG RIG_BUILD_ID;

/* In the order of their bits. */
static const char *const FEATURES[] = {"virtual", "real", "seed", "clips", "tunnel", "test", "switches"};

static bool read_all(const TpReader *in) { return !in->failed && tp_at_end(in); }

static uint32_t number_argument(TpReader *in, uint32_t least, uint32_t most)
{
    tp_expect(in, ' ');
    return tp_read_number(in, least, most);
}

static bool choice_argument(TpReader *in, const char *no, const char *yes)
{
    tp_expect(in, ' ');
    if (tp_accept_word(in, yes))
        return true;
    if (!tp_accept_word(in, no))
        in->failed = true;
    return false;
}

static void put_field(TpWriter *out, uint32_t number)
{
    tp_put_number(out, number);
    tp_put_char(out, ' ');
}

static void put_feature(TpWriter *out, const char *start, bool present, const char *name)
{
    if (present) {
        tp_put(out, out->next == start ? "" : ",");
        tp_put(out, name);
    }
}

static void put_features(TpWriter *out)
{
    const char *start = out->next;
    for (unsigned bit = 0; bit < sizeof FEATURES / sizeof *FEATURES; bit++)
        put_feature(out, start, tp_has(1u << bit), FEATURES[bit]);
    put_feature(out, start, tp_has(TESTPORT_REAL), "timed");
    put_feature(out, start, tp_has(TESTPORT_VIRTUAL), "typing");
    put_feature(out, start, tp_has_store(), "store");
    put_feature(out, start, tp.board->call != NULL, "call");
    put_feature(out, start, out->next == start, "-");
}

static void put_head(TpWriter *out, const char *word)
{
    tp_put(out, word);
    put_field(out, tp.unit.now);
    put_field(out, tp_run_wake());
}

static TpResult status(TpWriter *out)
{
    TpWriter start = *out;
    put_head(out, "OK ");
    if (tp.unit.queue.length > (size_t)(out->end - out->next)) {
        *out = start;
        put_head(out, "MORE ");
    }
    tp_queue_take(out);
    return TP_OK;
}

static TpResult hello(TpReader *in, TpWriter *out)
{
    uint32_t limit = number_argument(in, TP_MIN_REPLY, TP_MAX_REPLY);
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    tp.line.in_session = true;
    tp.line.reply_limit = limit;
    tp.clip_count = 0;

    tp_put(out, "OK ");
    put_field(out, TP_VERSION);
    tp_put(out, firmware.product);
    tp_put_char(out, ' ');
    const volatile char *build = TAGGED_BUILD_ID + sizeof BUILD_TAG - 1;
    for (unsigned i = 0; i < BUILD_ID_LENGTH && build[i]; i++)
        tp_put_char(out, build[i]);
    tp_put_char(out, ' ');
    put_field(out, firmware.key_count);
    put_field(out, firmware.light_count);
    put_features(out);
    return TP_OK;
}

static TpResult clip(TpReader *in, TpWriter *out)
{
    TpClip wanted = {0};
    tp_expect(in, ' ');
    tp_read_name(in, wanted.name, sizeof wanted.name);
    wanted.length = number_argument(in, 1, HAL_NEVER);
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    if (!tp_has(TESTPORT_CLIPS))
        return TP_ERR_UNSUPPORTED;
    if (!tp_clip_install(&wanted))
        return TP_ERR_SYNTAX;
    tp_put(out, "OK");
    return TP_OK;
}

static TpResult boot(TpReader *in, TpWriter *out)
{
    TpBoot how;
    how.seed = number_argument(in, 0, UINT32_MAX);
    tp_expect(in, ' ');
    how.held = tp_accept_word(in, "held");
    how.real_clock = how.held || tp_accept_word(in, "real");
    if (!how.real_clock && !tp_accept_word(in, "virtual"))
        in->failed = true;
    how.tunnel = choice_argument(in, "wire", "tunnel");
    how.test_mode = choice_argument(in, "game", "test");
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    if (!tp_has(how.real_clock ? TESTPORT_REAL : TESTPORT_VIRTUAL) || (how.tunnel && !tp_has(TESTPORT_TUNNEL)) ||
        (how.test_mode && !tp_has(TESTPORT_TEST)))
        return TP_ERR_UNSUPPORTED;
    tp_run_boot(how);
    tp.unit.booted_by_host = true;
    return status(out);
}

static TpResult halt(TpReader *in, TpWriter *out)
{
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    tp_run_halt();
    tp_put(out, "OK");
    return TP_OK;
}

static TpResult read_clock(TpReader *in, TpWriter *out)
{
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    if (!tp_has(TESTPORT_REAL))
        return TP_ERR_UNSUPPORTED;
    tp_put(out, "OK ");
    put_field(out, tp.unit.boot.real_clock ? tp_timer() : 0);
    tp_put_number(out, tp.unit.timed.longest_step);
    return TP_OK;
}

static TpResult act_on_virtual_clock(TpReader actions, HalTime at, HalTime until)
{
    if (until < at || at < tp.unit.now || at > tp_run_wake())
        return TP_ERR_SYNTAX;
    TpResult result = tp_actions_check(actions, at);
    if (result != TP_OK)
        return result;
    tp_run_begin_instant(at);
    tp_actions_apply(actions);
    tp_run_finish_instant();
    tp_run_until_event(until);
    return TP_OK;
}

static TpResult act_on_real_clock(TpReader actions, HalTime at, HalTime until)
{
    if (until && until < at)
        return TP_ERR_SYNTAX;
    HalTime now = tp_run_catch_up();
    TpResult result = tp_actions_check(actions, at ? HAL_NEVER : now);
    if (result == TP_OK && at)
        result = tp_timed_add(actions, at);
    if (result != TP_OK)
        return result;
    tp_run_begin_instant(now);
    if (!at)
        tp_actions_apply(actions);
    tp_run_finish_instant();
    tp_timed_apply_due();
    if (until)
        tp_timed_hold_at(until);
    return TP_OK;
}

static TpResult act(TpReader *in, TpWriter *out)
{
    HalTime at = number_argument(in, 0, HAL_NEVER);
    HalTime until = number_argument(in, 0, HAL_NEVER);
    if (in->failed)
        return TP_ERR_SYNTAX;
    if (!tp.unit.booted_by_host)
        return TP_ERR_STATE;
    TpResult result = (tp.unit.boot.real_clock ? act_on_real_clock : act_on_virtual_clock)(*in, at, until);
    return result == TP_OK ? status(out) : result;
}

static TpResult type(TpReader *in, TpWriter *out)
{
    TpTyping typing = {0};
    typing.at = number_argument(in, 0, HAL_NEVER);
    typing.until = number_argument(in, typing.at, HAL_NEVER);
    typing.gap = number_argument(in, 1, TP_LONGEST_PRESS);
    typing.press = number_argument(in, 1, typing.gap);
    do
        typing.keys[typing.count++] = number_argument(in, 0, firmware.key_count - 1);
    while (!in->failed && !tp_at_end(in) && typing.count < TP_MAX_PRESSES);
    if (!read_all(in))
        return TP_ERR_SYNTAX;
    if (!tp.unit.booted_by_host || tp.unit.boot.real_clock)
        return TP_ERR_STATE;
    if (typing.at < tp.unit.now || typing.at > tp_run_wake() ||
        tp_hand_presses_after(&tp.unit.injected, typing.at) == TP_MAX_PRESSES)
        return TP_ERR_SYNTAX;
    tp_run_typing(&typing);
    return status(out);
}

TpResult tp_command(TpReader *in, TpWriter *out)
{
    if (tp_accept_word(in, "DO"))
        return act(in, out);
    if (tp_accept_word(in, "TYPE"))
        return type(in, out);
    if (tp_accept_word(in, "MORE"))
        return read_all(in) ? status(out) : TP_ERR_SYNTAX;
    if (tp_accept_word(in, "CLOCK"))
        return read_clock(in, out);
    if (tp_accept_word(in, "HELLO"))
        return hello(in, out);
    if (tp_accept_word(in, "CLIP"))
        return clip(in, out);
    if (tp_accept_word(in, "BOOT"))
        return boot(in, out);
    if (tp_accept_word(in, "HALT"))
        return halt(in, out);
    if (tp_accept_word(in, "GET"))
        return tp_get(in, out);
    if (tp_accept_word(in, "SET"))
        return tp_set(in, out);
    if (tp_accept_word(in, "CALL"))
        return tp_call(in, out);
    return TP_ERR_SYNTAX;
}
