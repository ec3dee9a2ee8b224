/* The lights and the screen: passed on to the board, and reported as they stand after each run. */
#include "tp_port.h"

void hal_light(unsigned light, HalLook look)
{
    TpPanel *panel = &tp.unit.panel;
    if (light >= firmware.light_count || panel->lights[light] == look)
        return;
    panel->lights[light] = look;
    if (!panel->dirty_to || light < panel->dirty_from)
        panel->dirty_from = light;
    if (light >= panel->dirty_to)
        panel->dirty_to = light + 1;
    if (tp.board->set_light)
        tp.board->set_light(light, look);
}

/* Copies without trailing spaces, and says whether the line changed. */
static bool copy_line(char *line, const char *text)
{
    size_t length = 0;
    for (size_t i = 0; i < HAL_SCREEN_COLUMNS && text[i]; i++)
        if (text[i] != ' ')
            length = i + 1;
    bool changed = false;
    for (size_t i = 0; i <= length; i++) {
        char character = i < length ? text[i] : '\0';
        changed |= line[i] != character;
        line[i] = character;
    }
    return changed;
}

void hal_screen_line(unsigned row, const char *text)
{
    TpPanel *panel = &tp.unit.panel;
    if (row >= HAL_SCREEN_ROWS || !copy_line(panel->lines[row], text))
        return;
    panel->screen_dirty = true;
    if (tp.board->set_line)
        tp.board->set_line(row, panel->lines[row]);
}

void tp_panel_blank(void)
{
    for (unsigned light = 0; light < firmware.light_count; light++)
        hal_light(light, HAL_DARK);
    for (unsigned row = 0; row < HAL_SCREEN_ROWS; row++)
        hal_screen_line(row, "");
    if (tp.unit.test.filled && tp.board->fill_screen)
        tp.board->fill_screen(0);
}

/* One event for each look among these lights. The list is used up. */
static void report_lights(char kind, uint8_t *lights, unsigned count)
{
    const HalLook *looks = tp.unit.panel.lights;
    while (count) {
        HalLook look = looks[lights[0]];
        TpWriter event = tp_event_begin(kind);
        tp_put_look(&event, look);
        tp_put_char(&event, ' ');
        unsigned others = 0;
        for (unsigned i = 0; i < count; i++) {
            if (looks[lights[i]] == look)
                tp_put_hex(&event, lights[i], 2);
            else
                lights[others++] = lights[i];
        }
        tp_event_end(&event);
        count = others;
    }
}

static void report_screen(char kind)
{
    const TpPanel *panel = &tp.unit.panel;
    unsigned rows = HAL_SCREEN_ROWS;
    while (rows && !panel->lines[rows - 1][0])
        rows--;
    TpWriter event = tp_event_begin(kind);
    for (unsigned row = 0; row < rows; row++) {
        if (row)
            tp_put_char(&event, ';');
        tp_put_escaped(&event, panel->lines[row]);
    }
    tp_event_end(&event);
}

static void report_changed_lights(TpPanel *panel)
{
    uint8_t changed[HAL_MAX_LIGHTS];
    unsigned count = 0;
    for (unsigned light = panel->dirty_from; light < panel->dirty_to; light++) {
        if (panel->reported_lights[light] != panel->lights[light]) {
            panel->reported_lights[light] = panel->lights[light];
            changed[count++] = (uint8_t)light;
        }
    }
    panel->dirty_to = 0;
    report_lights('L', changed, count);
}

static void report_changed_screen(TpPanel *panel)
{
    bool changed = false;
    for (unsigned row = 0; row < HAL_SCREEN_ROWS; row++)
        changed |= copy_line(panel->reported_lines[row], panel->lines[row]);
    panel->screen_dirty = false;
    if (changed)
        report_screen('T');
}

static void report_everything(TpPanel *panel)
{
    uint8_t all[HAL_MAX_LIGHTS];
    for (unsigned light = 0; light < firmware.light_count; light++)
        all[light] = (uint8_t)light;
    report_lights('f', all, firmware.light_count);
    report_screen('t');
    panel->cross_check_due = false;
}

void tp_panel_report(void)
{
    TpPanel *panel = &tp.unit.panel;
    if (panel->dirty_to)
        report_changed_lights(panel);
    if (panel->screen_dirty)
        report_changed_screen(panel);
    if (panel->cross_check_due)
        report_everything(panel);
}
