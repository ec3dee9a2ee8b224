/* The actions of DO. All are checked before any is applied. */
#include "tp_port.h"

enum { MOST_DETENTS = 32, LAST_FILL = 3, LOUDEST = 255 };

typedef struct {
    char kind; /* in upper case */
    bool on_switches;
    unsigned key;
    int amount; /* ms, detents, fill pattern or volume */
    HalLook look;
    char clip[TP_NAME_SIZE];
    uint8_t bytes[TP_MAX_REQUEST / 2];
    size_t count;
} Action;

static bool is_one_of(char kind, const char *kinds)
{
    while (*kinds && *kinds != kind)
        kinds++;
    return *kinds;
}

static int read_amount(TpReader *in, uint32_t least, uint32_t most) { return (int)tp_read_number(in, least, most); }

static void read_action(TpReader *in, Action *action)
{
    tp_expect(in, ' ');
    char kind = tp_read_char(in);
    action->on_switches = is_one_of(kind, "pdut");
    action->kind = action->on_switches ? (char)(kind - 'a' + 'A') : kind;
    switch (action->kind) {
    case 'P':
        action->key = tp_read_number(in, 0, firmware.key_count - 1);
        tp_expect(in, ',');
        action->amount = read_amount(in, 1, TP_LONGEST_PRESS);
        break;
    case 'D':
    case 'U':
        action->key = tp_read_number(in, 0, firmware.key_count - 1);
        break;
    case 'T': {
        int sign = tp_accept(in, '-') ? -1 : 1;
        action->amount = sign * read_amount(in, 0, MOST_DETENTS);
        break;
    }
    case 'R':
    case 'X':
        action->count = tp_read_bytes(in, action->bytes, sizeof action->bytes);
        break;
    case 'A':
        action->look = tp_read_look(in);
        break;
    case 'L':
        action->look = tp_read_look(in);
        tp_expect(in, ',');
        action->count = tp_read_bytes(in, action->bytes, sizeof action->bytes);
        break;
    case 'G':
        action->amount = read_amount(in, 0, LAST_FILL);
        break;
    case 'S':
        tp_read_name(in, action->clip, sizeof action->clip);
        tp_expect(in, ',');
        action->amount = read_amount(in, 0, LOUDEST);
        break;
    case 'F':
    case 'Q':
        break;
    default:
        in->failed = true;
    }
}

static TpResult check_action(const Action *action)
{
    char kind = action->kind;
    if (is_one_of(kind, "ALGSQX") && !tp.unit.boot.test_mode)
        return TP_ERR_STATE;
    if ((action->on_switches && !tp_has(TESTPORT_SWITCHES)) || (kind == 'R' && !tp_has(TESTPORT_TUNNEL)) ||
        (kind == 'T' && !firmware.has_dial) || (kind == 'G' && !firmware.has_screen) ||
        (is_one_of(kind, "AL") && !firmware.light_count))
        return TP_ERR_UNSUPPORTED;
    if (kind == 'R' && !tp.unit.boot.tunnel)
        return TP_ERR_STATE;
    if (kind == 'S' && !hal_clip_length(action->clip))
        return TP_ERR_SYNTAX;
    for (size_t i = 0; kind == 'L' && i < action->count; i++)
        if (action->bytes[i] >= firmware.light_count)
            return TP_ERR_SYNTAX;
    return TP_OK;
}

TpResult tp_actions_check(TpReader in, HalTime at)
{
    unsigned presses[] = {tp_hand_presses_after(&tp.unit.injected, at), tp_hand_presses_after(&tp.unit.on_switches, at)};
    while (!tp_at_end(&in)) {
        Action action;
        read_action(&in, &action);
        TpResult result = in.failed ? TP_ERR_SYNTAX : check_action(&action);
        if (result != TP_OK)
            return result;
        if (action.kind == 'P' && ++presses[action.on_switches] > TP_MAX_PRESSES)
            return TP_ERR_SYNTAX;
    }
    return TP_OK;
}

static void apply_action(const Action *action)
{
    TpHand *hand = action->on_switches ? &tp.unit.on_switches : &tp.unit.injected;
    switch (action->kind) {
    case 'P':
        tp_hand_press(hand, action->key, (uint32_t)action->amount);
        break;
    case 'D':
        hal_keys_add(&hand->held, action->key);
        break;
    case 'U':
        tp_hand_let_go(hand, action->key);
        break;
    case 'T':
        tp_hand_turn(hand, action->amount);
        break;
    case 'R':
        tp_link_arrive(action->bytes, action->count);
        break;
    case 'F':
        tp.unit.panel.cross_check_due = true;
        break;
    case 'A':
        for (unsigned light = 0; light < firmware.light_count; light++)
            hal_light(light, action->look);
        break;
    case 'L':
        for (size_t i = 0; i < action->count; i++)
            hal_light(action->bytes[i], action->look);
        break;
    case 'G':
        tp_test_mode_fill((unsigned)action->amount);
        break;
    case 'S':
        hal_sound_play(action->clip, (unsigned)action->amount);
        break;
    case 'Q':
        hal_sound_stop();
        break;
    case 'X':
        hal_link_write(action->bytes, action->count);
        break;
    }
}

void tp_actions_apply(TpReader in)
{
    while (!tp_at_end(&in)) {
        Action action;
        read_action(&in, &action);
        apply_action(&action);
    }
}
