namespace UnityEngine;

[Cosmetic] public class RuntimeAnimatorController : Object;
[Cosmetic] public class AnimationClip : Object;

// Nothing is animated, so whatever has an animation is in doubt.
[Cosmetic]
public class Animator : Behaviour {
  [field: Saved("m_Controller")] public RuntimeAnimatorController? runtimeAnimatorController { get; set; }

  public static int StringToHash(string name) => name.Length;

  internal virtual bool HasClips => runtimeAnimatorController is not null;

  internal override void LifeChanged() {
    if (!IsLive || !HasClips) return;
    Owner.Doubt = "It is animated, and Playgrade plays no animation.";
    if (Project.Here.HasAnimationEvents) Run.Now.Limits.Note("An animation calls a script, and Playgrade plays none.");
  }
}

public class Animation : Animator {
  [field: Saved("m_Animation")] public AnimationClip? clip { get; set; }

  internal override bool HasClips => true;
}
