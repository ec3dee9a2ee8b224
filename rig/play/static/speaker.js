const LOUDEST = 10;

// One console's speaker. Speech has no audio: its text is shown.
export class Speaker {
  constructor(clips) {
    this.clips = clips;
    this.audio = new Audio();
    this.playing = null;
  }

  follow(sound, round, speed) {
    const wanted = sound && speed && !sound.text && this.clips.includes(sound.clip) ? `${round}/${sound.number}` : null;
    if (speed) this.audio.playbackRate = speed;
    if (wanted === this.playing) return;
    this.playing = wanted;
    this.audio.pause();
    if (!wanted) return;
    this.audio.src = `clip?${new URLSearchParams({name: sound.clip})}`;
    this.audio.volume = Math.min(1, sound.volume / LOUDEST) / 2;
    this.audio.play().catch(() => {});  // cut short by the next sound, or the page has had no click yet
  }
}
