// The solid things and their motion, with Bullet set as near to Unity's defaults as it goes.

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "grading/hosts/unity/bullet/shapes.hpp"

namespace grading::unity {

struct Part {
  int collider = 0;
  Shape shape;  // From the body's origin.
};

// `combine` is Unity's PhysicMaterialCombine.
struct Surface {
  float amount = 0;
  int combine = 0;
};

struct Traits {
  enum class Mode : int { fixed, kinematic, dynamic };

  Mode mode = Mode::fixed;
  float mass = 1;
  float drag = 0;
  float angular_drag = 0;
  float most_spin = 0;
  Triple gravity;
  Surface friction;
  Surface bounce;
  int constraints = 0;  // Unity's RigidbodyConstraints.
  int layer = 0;
  int layers_met = 0;
  int is_continuous = 0;
};

struct Motion {
  int body = 0;
  Pose pose;
  Triple velocity;
  Triple spin;
};

namespace {

constexpr float touching_distance = 0.02F;

struct Body {
  Traits traits;
  std::vector<int> colliders;
  std::vector<std::unique_ptr<btConvexShape>> shapes;
  btCompoundShape whole{false};
  btVector3 centre{0, 0, 0};  // Of mass.
  std::unique_ptr<btRigidBody> rigid;

  bool moves() const { return traits.mode == Traits::Mode::dynamic && rigid->isActive(); }
  // 0 for each axis that is frozen, of the three from that bit on.
  btVector3 freedom(int first_bit) const {
    const auto is_free = [&](int axis) {
      return (traits.constraints >> (first_bit + axis) & 1) == 0;
    };
    return {is_free(0) ? 1.0F : 0.0F, is_free(1) ? 1.0F : 0.0F, is_free(2) ? 1.0F : 0.0F};
  }
};

// Bullet also asks about the surfaces of the colliders in queries.cpp, which have no body.
const Body& body_of(const btCollisionObject* object) {
  static const Body none;
  const auto* body = static_cast<const Body*>(object->getUserPointer());
  return body ? *body : none;
}

float combined(Surface one, Surface other) {
  enum : int { average, multiply, minimum, maximum };
  const auto either_is = [&](int mode) { return one.combine == mode || other.combine == mode; };
  if (either_is(maximum)) return std::max(one.amount, other.amount);
  if (either_is(multiply)) return one.amount * other.amount;
  return either_is(minimum) ? std::min(one.amount, other.amount) : (one.amount + other.amount) / 2;
}

struct Dynamics {
  explicit Dynamics(float scale) : friction_scale(scale) {
    world.setGravity({0, 0, 0});
    world.setForceUpdateAllAabbs(false);
    btContactSolverInfo& info = world.getSolverInfo();
    // Things that were moved into each other part at once, and gain no speed by it.
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_erp2 = 0.8F;
    info.m_restitutionVelocityThreshold = 2;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  }

  float friction_scale;
  std::map<int, Body> bodies;
  std::vector<Motion> motions;
  std::vector<Hit> contacts;
  Collisions parts;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&parts.dispatcher, &parts.broadphase, &solver,
                                &parts.configuration};
};

std::unique_ptr<Dynamics> dynamics;

void wake_all_near(const btRigidBody& rigid) {
  struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
      static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
      return true;
    }
  } waker;
  const btBroadphaseProxy& bounds = *rigid.getBroadphaseHandle();
  dynamics->parts.broadphase.aabbTest(bounds.m_aabbMin, bounds.m_aabbMax, waker);
}

// Shares the mass among the parts by their size, and gives the inertia about its centre.
btVector3 assemble(Body& body, std::span<const Part> parts) {
  const auto volume = [](const Part& part) {
    return std::max(part.shape.half.x * part.shape.half.y * part.shape.half.z, 1e-9F);
  };
  if (parts.empty()) return {1, 1, 1};
  float whole = 0;
  for (const Part& part : parts) whole += volume(part);
  for (const Part& part : parts) body.centre += volume(part) / whole * part.shape.pose.position;
  btVector3 inertia(0, 0, 0);
  for (const Part& part : parts) {
    btTransform place = part.shape.pose;
    place.getOrigin() -= body.centre;
    body.colliders.push_back(part.collider);
    body.whole.addChildShape(place, body.shapes.emplace_back(make_shape(part.shape)).get());
    const float mass = body.traits.mass * volume(part) / whole;
    btVector3 own;
    body.shapes.back()->calculateLocalInertia(mass, own);
    const btVector3 square = place.getOrigin() * place.getOrigin();
    const float reach = place.getOrigin().length2();
    inertia += place.getBasis().absolute() * own + mass * (btVector3(reach, reach, reach) - square);
  }
  return inertia;
}

// In Unity's order: gravity, then drag, and then the limits.
void drift(const Body& body, float seconds) {
  const Traits& traits = body.traits;
  btRigidBody& rigid = *body.rigid;
  const auto kept = [&](float drag) { return std::max(1 - drag * seconds, 0.0F); };
  rigid.setLinearVelocity((rigid.getLinearVelocity() + seconds * traits.gravity) *
                          kept(traits.drag) * body.freedom(1));
  const btMatrix3x3& basis = rigid.getWorldTransform().getBasis();
  btVector3 spin =
      basis * (rigid.getAngularVelocity() * basis * body.freedom(4)) * kept(traits.angular_drag);
  if (spin.length() > traits.most_spin) spin *= traits.most_spin / spin.length();
  rigid.setAngularVelocity(spin);
}

int collider_of(const btCollisionObject* object, int child) {
  const std::vector<int>& colliders = body_of(object).colliders;
  return colliders.at(child >= 0 && child < std::ssize(colliders) ? child : 0);
}

}  // namespace

FOR_ENGINE void reset_bodies(float friction_scale) {
  dynamics = std::make_unique<Dynamics>(friction_scale);
  gDeactivationTime = 0.4F;
  gCalculateCombinedFrictionCallback = [](const btCollisionObject* one,
                                          const btCollisionObject* other) {
    return combined(body_of(one).traits.friction, body_of(other).traits.friction) *
           dynamics->friction_scale;
  };
  gCalculateCombinedRestitutionCallback = [](const btCollisionObject* one,
                                             const btCollisionObject* other) {
    return combined(body_of(one).traits.bounce, body_of(other).traits.bounce);
  };
}

FOR_ENGINE void remove_body(int id) {
  const auto found = dynamics->bodies.find(id);
  if (found == dynamics->bodies.end()) return;
  wake_all_near(*found->second.rigid);
  dynamics->world.removeRigidBody(found->second.rigid.get());
  dynamics->bodies.erase(found);
}

FOR_ENGINE void move_body(const Motion* motion) {
  const Body& body = dynamics->bodies.at(motion->body);
  btRigidBody& rigid = *body.rigid;
  const bool is_dynamic = body.traits.mode == Traits::Mode::dynamic;
  btTransform place = motion->pose;
  place.setOrigin(place * body.centre);
  if (!is_dynamic) wake_all_near(rigid);
  rigid.setWorldTransform(place);
  dynamics->world.updateSingleAabb(&rigid);
  if (!is_dynamic) return wake_all_near(rigid);
  rigid.setLinearVelocity(motion->velocity);
  rigid.setAngularVelocity(motion->spin);
  rigid.setCenterOfMassTransform(place);
  rigid.activate();
}

// Gives its inertia about its own axes.
FOR_ENGINE void put_body(const Motion* motion, const Traits* traits, const Part* parts, int count,
                         Triple* inertia) {
  remove_body(motion->body);
  Body& body = dynamics->bodies[motion->body];
  body.traits = *traits;
  *inertia = assemble(body, {parts, static_cast<std::size_t>(count)});
  const bool is_dynamic = traits->mode == Traits::Mode::dynamic;
  static btEmptyShape no_shape;
  btRigidBody::btRigidBodyConstructionInfo info(
      is_dynamic ? traits->mass : 0, nullptr,
      count > 0 ? static_cast<btCollisionShape*>(&body.whole) : &no_shape, *inertia);
  info.m_startWorldTransform = motion->pose;
  info.m_startWorldTransform.setOrigin(info.m_startWorldTransform * body.centre);
  info.m_linearSleepingThreshold = info.m_angularSleepingThreshold = 0.1F;
  body.rigid = std::make_unique<btRigidBody>(info);
  btRigidBody& rigid = *body.rigid;
  rigid.setUserPointer(&body);
  rigid.setFlags(0);
  rigid.setLinearFactor(body.freedom(1));
  rigid.setInvInertiaDiagLocal(rigid.getInvInertiaDiagLocal() * body.freedom(4));
  if (traits->mode == Traits::Mode::kinematic) {
    rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    rigid.setActivationState(DISABLE_DEACTIVATION);
  }
  if (traits->is_continuous != 0 && count > 0) {
    const btVector3 half = parts->shape.half;
    rigid.setCcdMotionThreshold(half[half.minAxis()]);
    rigid.setCcdSweptSphereRadius(half[half.minAxis()] * 0.8F);
  }
  dynamics->world.addRigidBody(&rigid, count > 0 ? 1 << traits->layer : 0, traits->layers_met);
  move_body(motion);
}

FOR_ENGINE void ignore_each_other(int one, int other, int ignores) {
  const auto first = dynamics->bodies.find(one);
  const auto second = dynamics->bodies.find(other);
  if (first == dynamics->bodies.end() || second == dynamics->bodies.end()) return;
  first->second.rigid->setIgnoreCollisionCheck(second->second.rigid.get(), ignores != 0);
}

// Points `moved` at the bodies that were awake, and gives their number.
FOR_ENGINE int step_bodies(float seconds, const Motion** moved) {
  std::vector<int> awake;
  for (const auto& [id, body] : dynamics->bodies) {
    if (!body.moves()) continue;
    drift(body, seconds);
    awake.push_back(id);
  }
  dynamics->world.stepSimulation(seconds, 0);
  dynamics->motions.clear();
  for (const auto& [id, body] : dynamics->bodies) {
    if (!body.moves() && !std::ranges::binary_search(awake, id)) continue;
    btTransform place = body.rigid->getWorldTransform();
    place.setOrigin(place * -body.centre);
    dynamics->motions.push_back(
        {id, place, body.rigid->getLinearVelocity(), body.rigid->getAngularVelocity()});
  }
  *moved = dynamics->motions.data();
  return static_cast<int>(dynamics->motions.size());
}

// Of the last step.
FOR_ENGINE int find_contacts(const Hit** found) {
  dynamics->contacts.clear();
  for (int index = 0; index < dynamics->parts.dispatcher.getNumManifolds(); ++index) {
    const btPersistentManifold& pair =
        *dynamics->parts.dispatcher.getManifoldByIndexInternal(index);
    if (pair.getBody0()->isStaticOrKinematicObject() &&
        pair.getBody1()->isStaticOrKinematicObject()) {
      continue;
    }
    for (int number = 0; number < pair.getNumContacts(); ++number) {
      const btManifoldPoint& point = pair.getContactPoint(number);
      if (point.getDistance() > touching_distance) continue;
      dynamics->contacts.push_back({collider_of(pair.getBody1(), point.m_index1),
                                    collider_of(pair.getBody0(), point.m_index0),
                                    point.getPositionWorldOnB(), point.m_normalWorldOnB,
                                    point.getDistance()});
    }
  }
  *found = dynamics->contacts.data();
  return static_cast<int>(dynamics->contacts.size());
}

}  // namespace grading::unity
