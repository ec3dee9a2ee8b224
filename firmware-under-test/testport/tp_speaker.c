/* Clips and the speaker. */
#include "tp_port.h"

static const FirmwareClip SWEEP = {"sweep", 1000};

static unsigned installed_index(const char *name)
{
    unsigned index = 0;
    while (index < tp.clip_count && !tp_same_text(tp.clips[index].name, name))
        index++;
    return index;
}

bool tp_clip_install(const TpClip *clip)
{
    unsigned index = installed_index(clip->name);
    if (index == TP_MAX_CLIPS)
        return false;
    tp.clips[index] = *clip;
    if (index == tp.clip_count)
        tp.clip_count++;
    return true;
}

uint32_t hal_clip_length(const char *clip)
{
    unsigned index = installed_index(clip);
    if (index < tp.clip_count)
        return tp.clips[index].length;
    for (unsigned i = 0; i < firmware.clip_count; i++)
        if (tp_same_text(firmware.clips[i].name, clip))
            return firmware.clips[i].length;
    return tp_same_text(SWEEP.name, clip) ? SWEEP.length : 0;
}

void hal_sound_say(const char *clip, unsigned volume, const char *text, uint32_t length)
{
    tp.unit.speaker = (TpSpeaker){.playing = true, .reported_playing = true, .ends_at = hal_now() + length};
    if (tp.board->play)
        tp.board->play(clip, volume, text);

    TpWriter event = tp_event_begin('S');
    tp_put_escaped(&event, clip);
    tp_put_char(&event, ' ');
    tp_put_number(&event, volume);
    if (text && *text) {
        tp_put_char(&event, ' ');
        tp_put_escaped(&event, text);
    }
    tp_event_end(&event);
}

void hal_sound_play(const char *clip, unsigned volume) { hal_sound_say(clip, volume, NULL, hal_clip_length(clip)); }

void hal_sound_stop(void)
{
    if (tp.unit.speaker.playing && tp.board->stop)
        tp.board->stop();
    tp.unit.speaker.playing = false;
}

void tp_speaker_report(void)
{
    TpSpeaker *speaker = &tp.unit.speaker;
    if (speaker->playing || !speaker->reported_playing)
        return;
    speaker->reported_playing = false;
    TpWriter event = tp_event_begin('Q');
    tp_event_end(&event);
}
