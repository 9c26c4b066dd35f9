namespace UnityEngine;

public enum ParticleSystemStopBehavior { StopEmittingAndClear, StopEmitting }
public enum ParticleSystemStopAction { None, Disable, Destroy, Callback }
public enum ParticleSystemSimulationSpace { Local, World, Custom }

// It has no particles, and knows only whether some would be on show.
[Cosmetic]
public class ParticleSystem : Component, IReadsItself {
  [Saved("stopAction")] private ParticleSystemStopAction stopAction;
  private float startTime, endOfEmitting = -1, endOfLastParticle = -1;

  [field: Saved("playOnAwake")] public bool playOnAwake { get; set; } = true;
  [field: Saved("looping")] public bool loop { get; set; } = true;
  [field: Saved("lengthInSec")] public float duration { get; private set; } = 5;
  [field: Saved] public float startLifetime { get; set; } = 5;
  [field: Saved] public bool enableEmission { get; set; } = true;
  public bool isEmitting => Time.time < endOfEmitting;
  public bool isPlaying => Time.time < endOfLastParticle;
  public bool isStopped => !isPlaying;
  public bool isPaused => false;
  public float time => Time.time - startTime;
  public int particleCount => IsShowing ? 1 : 0;
  public MainModule main => new(this);
  public EmissionModule emission => new(this);

  internal bool IsShowing => isPlaying && (enableEmission || endOfEmitting < 0);

  public bool IsAlive(bool withChildren = true) => Family(withChildren).Any(one => one.isPlaying);
  public void Pause(bool withChildren = true) { }
  public void Clear(bool withChildren = true) => Family(withChildren).ForEach(one => one.EndAt(one.endOfEmitting, 0));
  public void Play(bool withChildren = true) => Family(withChildren).ForEach(one => one.Begin());

  public void Emit(int count) {
    if (IsLive && !isEmitting) (endOfEmitting, endOfLastParticle) = (-1, Time.time + startLifetime);
  }

  public void Stop(bool withChildren = true,
                   ParticleSystemStopBehavior stopBehavior = ParticleSystemStopBehavior.StopEmitting) {
    foreach (ParticleSystem one in Family(withChildren).Where(one => one.isEmitting)) {
      one.EndAt(Time.time,
                stopBehavior == ParticleSystemStopBehavior.StopEmitting && one.time > 0 ? one.startLifetime : 0);
    }
  }

  void IReadsItself.Read(Map saved) {
    startLifetime = (float)saved.Part("InitialModule").Part("startLifetime").Number("scalar", 5);
    enableEmission = saved.Part("EmissionModule").Number("enabled", 1) != 0;
  }

  internal override void LifeChanged() {
    (endOfEmitting, endOfLastParticle) = (-1, -1);
    if (playOnAwake) Begin();
  }

  private List<ParticleSystem> Family(bool withChildren) =>
      withChildren ? [.. GetComponentsInChildren<ParticleSystem>()] : [this];

  private void Begin() {
    if (!IsLive || isEmitting) return;
    startTime = Time.time;
    EndAt(loop ? float.PositiveInfinity : startTime + duration, startLifetime);
  }

  private void EndAt(float end, float lifetime) {
    (endOfEmitting, endOfLastParticle) = (end, end + lifetime);
    if (stopAction == ParticleSystemStopAction.None || !float.IsFinite(end)) return;
    Run.Now.Alarms.Add((Run.Now.Clock.Real + endOfLastParticle - Time.time + 0.01, () => {
      if (!IsLive || isPlaying) return;
      if (stopAction == ParticleSystemStopAction.Destroy) Destroy(gameObject);
      if (stopAction == ParticleSystemStopAction.Disable) gameObject.SetActive(false);
      if (stopAction == ParticleSystemStopAction.Callback) SendMessage("OnParticleSystemStopped");
    }));
  }

  [Cosmetic]
  public record struct MinMaxCurve(float constantMin, float constantMax) {
    public MinMaxCurve(float constant) : this(constant, constant) { }

    public readonly float constant => constantMax;

    public static implicit operator MinMaxCurve(float constant) => new(constant);
  }

  [Cosmetic]
  public readonly struct MainModule(ParticleSystem system) {
    public bool loop { get => system.loop; set => system.loop = value; }
    public bool playOnAwake { get => system.playOnAwake; set => system.playOnAwake = value; }
    public float duration { get => system.duration; set => system.duration = value; }
    public MinMaxCurve startLifetime { get => system.startLifetime; set => system.startLifetime = value.constant; }
    public float startLifetimeMultiplier { get => system.startLifetime; set => system.startLifetime = value; }
    public ParticleSystemStopAction stopAction { get => system.stopAction; set => system.stopAction = value; }
  }

  [Cosmetic]
  public readonly struct EmissionModule(ParticleSystem system) {
    public bool enabled { get => system.enableEmission; set => system.enableEmission = value; }
  }
}
