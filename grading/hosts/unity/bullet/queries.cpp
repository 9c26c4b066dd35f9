// Every collider by itself, for rays, sweeps and triggers. Each function that finds things points
// `found` at them until the next call, and gives their number.

#include <map>
#include <vector>

#include "grading/hosts/unity/bullet/shapes.hpp"

namespace grading::unity {
namespace {

// In an object's second user index.
constexpr int trigger_flag = 1;
constexpr int body_flag = 2;

struct TriggerFilter final : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* one, btBroadphaseProxy* other) const override {
    const auto flags = [](const btBroadphaseProxy* proxy) {
      return static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex2();
    };
    return (flags(one) | flags(other)) == (trigger_flag | body_flag);
  }
};

struct Queries {
  struct Collider {
    std::unique_ptr<btConvexShape> shape;
    btCollisionObject object;
  };

  Queries() {
    world.getPairCache()->setOverlapFilterCallback(&filter);
    world.setForceUpdateAllAabbs(false);
  }

  int hand_over(const Hit** found) const {
    *found = hits.data();
    return static_cast<int>(hits.size());
  }

  std::map<int, Collider> colliders;
  std::vector<Hit> hits;
  TriggerFilter filter;
  Collisions parts;
  btCollisionWorld world{&parts.dispatcher, &parts.broadphase, &parts.configuration};
};

std::unique_ptr<Queries> queries;

struct RayHits final : btCollisionWorld::RayResultCallback {
  btScalar addSingleResult(btCollisionWorld::LocalRayResult& hit, bool is_in_world) override {
    const btMatrix3x3& basis = hit.m_collisionObject->getWorldTransform().getBasis();
    queries->hits.push_back({hit.m_collisionObject->getUserIndex(), 0,
                             from.lerp(to, hit.m_hitFraction),
                             is_in_world ? hit.m_hitNormalLocal : basis * hit.m_hitNormalLocal,
                             hit.m_hitFraction * from.distance(to)});
    return 1;
  }

  btVector3 from{0, 0, 0};
  btVector3 to{0, 0, 0};
};

struct SweepHits final : btCollisionWorld::ConvexResultCallback {
  btScalar addSingleResult(btCollisionWorld::LocalConvexResult& hit, bool /*in_world*/) override {
    queries->hits.push_back({hit.m_hitCollisionObject->getUserIndex(), 0, hit.m_hitPointLocal,
                             hit.m_hitNormalLocal, hit.m_hitFraction * length});
    return 1;
  }

  float length = 0;
};

struct OverlapHits final : btCollisionWorld::ContactResultCallback {
  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first,
                           int /*part*/, int /*index*/, const btCollisionObjectWrapper* second,
                           int /*other_part*/, int /*other_index*/) override {
    const bool is_first = first->getCollisionObject()->getUserIndex() != -1;
    if (point.getDistance() > 0) return 0;
    queries->hits.push_back({(is_first ? first : second)->getCollisionObject()->getUserIndex(), 0,
                             point.getPositionWorldOnB(),
                             point.m_normalWorldOnB * (is_first ? -1.0F : 1.0F),
                             point.getDistance()});
    return 0;
  }
};

}  // namespace

FOR_ENGINE void reset_colliders() {
  queries = std::make_unique<Queries>();
}

FOR_ENGINE void remove_collider(int id) {
  const auto found = queries->colliders.find(id);
  if (found == queries->colliders.end()) return;
  queries->world.removeCollisionObject(&found->second.object);
  queries->colliders.erase(found);
}

FOR_ENGINE void put_collider(int id, const Shape* shape, int flags) {
  remove_collider(id);
  Queries::Collider& collider = queries->colliders[id];
  collider.shape = make_shape(*shape);
  collider.object.setCollisionShape(collider.shape.get());
  collider.object.setWorldTransform(shape->pose);
  collider.object.setCollisionFlags(0);
  collider.object.setUserIndex(id);
  collider.object.setUserIndex2(flags);
  queries->world.addCollisionObject(&collider.object);
}

FOR_ENGINE void move_collider(int id, const Pose* pose) {
  queries->colliders.at(id).object.setWorldTransform(*pose);
  queries->world.updateSingleAabb(&queries->colliders.at(id).object);
}

// The pairs that overlap, of which one is a trigger and one belongs to a body.
FOR_ENGINE int find_trigger_pairs(const Hit** found) {
  queries->hits.clear();
  queries->world.performDiscreteCollisionDetection();
  for (int index = 0; index < queries->parts.dispatcher.getNumManifolds(); ++index) {
    btPersistentManifold& pair = *queries->parts.dispatcher.getManifoldByIndexInternal(index);
    for (int point = 0; point < pair.getNumContacts(); ++point) {
      if (pair.getContactPoint(point).getDistance() > 0) continue;
      queries->hits.push_back({pair.getBody0()->getUserIndex(), pair.getBody1()->getUserIndex()});
      break;
    }
    pair.clearManifold();
  }
  return queries->hand_over(found);
}

// All that the shape meets on its way, in no order.
FOR_ENGINE int cast_shape(const Shape* shape, const Triple* way, const Hit** found) {
  queries->hits.clear();
  const btTransform from = shape->pose;
  const btTransform to(from.getBasis(), from.getOrigin() + *way);
  if (shape->kind == Shape::Kind::point) {
    RayHits ray;
    ray.from = from.getOrigin();
    ray.to = to.getOrigin();
    ray.m_flags = 1 << 3;  // kF_UseGjkConvexCastRaytest, which is exact on long, thin boxes.
    queries->world.rayTest(ray.from, ray.to, ray);
  } else {
    SweepHits sweep;
    sweep.length = btVector3(*way).length();
    queries->world.convexSweepTest(make_shape(*shape).get(), from, to, sweep);
  }
  return queries->hand_over(found);
}

// A collider is found once for each point of contact.
FOR_ENGINE int overlap_shape(const Shape* shape, const Hit** found) {
  queries->hits.clear();
  const std::unique_ptr<btConvexShape> made = make_shape(*shape);
  btCollisionObject object;
  object.setCollisionShape(made.get());
  object.setWorldTransform(shape->pose);
  OverlapHits overlaps;
  queries->world.contactTest(&object, overlaps);
  return queries->hand_over(found);
}

}  // namespace grading::unity
