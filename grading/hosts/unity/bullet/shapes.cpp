#include "grading/hosts/unity/bullet/shapes.hpp"

#include <algorithm>

namespace grading::unity {

Pose::Pose(const btTransform& transform) : position(transform.getOrigin()) {
  const btQuaternion rotation = transform.getRotation();
  axis = btVector3(rotation.x(), rotation.y(), rotation.z());
  w = rotation.w();
}

std::unique_ptr<btConvexShape> make_shape(const Shape& shape) {
  constexpr float thinnest = 0.0005F;
  constexpr float most_rounding = 0.01F;
  btVector3 half = shape.half;
  half.setMax({thinnest, thinnest, thinnest});
  if (shape.kind == Shape::Kind::capsule) {
    return std::make_unique<btCapsuleShape>(half.x(), 2 * std::max(half.y() - half.x(), thinnest));
  }
  std::unique_ptr<btConvexShape> made;
  if (shape.kind == Shape::Kind::box) made = std::make_unique<btBoxShape>(half);
  if (shape.kind == Shape::Kind::cylinder) made = std::make_unique<btCylinderShape>(half);
  if (!made) return std::make_unique<btSphereShape>(half.x());
  made->setMargin(std::min(made->getMargin(), most_rounding));
  return made;
}

btDefaultCollisionConstructionInfo Collisions::small_pools() {
  btDefaultCollisionConstructionInfo sizes;
  sizes.m_defaultMaxPersistentManifoldPoolSize = sizes.m_defaultMaxCollisionAlgorithmPoolSize = 256;
  return sizes;
}

}  // namespace grading::unity
