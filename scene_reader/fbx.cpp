#include "fbx.h"

#include <algorithm>

#include "fbx_deformers.h"
#include "refuse.h"
#include "scene_limits.h"
#include "sender.h"

namespace sdfgrid::scenes {
namespace fbx {
namespace {

struct Shape {
    std::vector<Vec3d> points;
    Faces faces;
    std::vector<int64_t> materials;  ///< For each of the faces, a place among the materials of the model.
};

Shape shape_of(const Object& geometry, IndexKind labels) {
    Shape shape{shaped_points(geometry), {}, {}};
    const Record& layer = (*geometry.record)["LayerElementMaterial"];
    std::vector<int64_t> materials;
    if (labels == IndexKind::material) materials = layer["Materials"].array<int64_t>();
    if (materials.empty()) materials = {0};
    if (layer["MappingInformationType"].text() == "AllSame") materials.resize(1);

    std::vector<uint32_t> corners;
    size_t polygon = 0;
    // The last corner of each polygon has its bits inverted.
    for (const int64_t index : (*geometry.record)["PolygonVertexIndex"].array<int64_t>()) {
        corners.push_back(std::min<int64_t>(index < 0 ? ~index : index, UINT32_MAX));
        if (index >= 0) continue;
        if (shape.faces.add(corners)) shape.materials.push_back(materials[std::min(polygon, materials.size() - 1)]);
        ++polygon;
        corners.clear();
    }
    if (!corners.empty()) refuse("the last polygon of '{}' has no end; export it again", geometry.name());
    shape.faces.find_vertices(shape.points.size());
    return shape;
}

void refuse_curved_surfaces(const Object& model) {
    for (const char* kind : {"Nurb", "Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch"}) {
        if (model.parts_of("Geometry", kind).empty()) continue;
        refuse("node '{}' is a NURBS or patch surface, which is not supported; convert it to polygons", model.name());
    }
}

class Scene {
public:
    Scene(const Record& file, IndexKind labels) : objects_(link_objects(file)), labels_(labels) {}

    void send_all() {
        check_models();
        const Totals totals = survey_children(objects_[0], {});
        send_totals(totals.vertices, totals.triangles);
        send_children(objects_[0], {});
    }

private:
    /// Of all instances at or below a model.
    struct Totals {
        int64_t vertices = 0;
        double triangles = 0;

        Totals operator+(const Totals& other) const { return {vertices + other.vertices, triangles + other.triangles}; }
    };

    /// Makes sure that a walk ends.
    void check_models() const {
        std::vector<OutlineNode> outline(objects_.size());
        for (size_t i = 0; i < objects_.size(); ++i) {
            for (const Object* child : objects_[i].parts_of("Model")) {
                outline[i].children.push_back(child - objects_.data());
            }
        }
        check_outline(outline, 0);
    }

    /// Reads the shapes and places. A model with many instances is looked at once.
    Totals survey_children(const Object& parent, const Place& above) {  // NOLINT(misc-no-recursion)
        Totals sum;
        for (const Object* model : parent.parts_of("Model")) {
            if (!totals_.contains(model)) {
                const Place& place = places_[model] = place_of(*model, above);
                const Totals own = survey_shapes(*model);
                totals_[model] = own + survey_children(*model, place);
            }
            sum = sum + totals_[model];
        }
        return sum;
    }

    Totals survey_shapes(const Object& model) {
        refuse_curved_surfaces(model);
        Totals sum;
        for (const Object* geometry : model.parts_of("Geometry", "Mesh")) {
            const auto [shape, is_new] = shapes_.try_emplace(geometry);
            if (is_new) shape->second = shape_of(*geometry, labels_);
            const Faces& faces = shape->second.faces;
            sum = sum + Totals{std::ssize(faces.vertices), static_cast<double>(faces.triangles)};
        }
        return sum;
    }

    void send_children(const Object& parent, const Place& above) {  // NOLINT(misc-no-recursion)
        for (const Object* model : parent.parts_of("Model")) {
            if (totals_.at(model).triangles == 0) continue;
            const Place place = place_of(*model, above);
            if (labels_ == IndexKind::object) sender_.forget_labels();
            for (const Object* geometry : model->parts_of("Geometry", "Mesh")) send_instance(*model, place, *geometry);
            send_children(*model, place);
        }
    }

    void send_instance(const Object& model, const Place& place, const Object& geometry) {
        const Shape& shape = shapes_.at(&geometry);
        if (shape.faces.triangles == 0) return;
        const Matrix geometric = geometric_transform(model);
        const std::vector<Joint> joints = skin_joints(geometry, geometric, places_);
        sender_.send_instance(model.name(), shape.faces, pose_of(shape.points, place.sure_world() * geometric, joints));
        if (labels_ == IndexKind::material) return send_materials(model, shape);
        if (labels_ == IndexKind::face) return;
        const bool is_named_by_model = labels_ == IndexKind::object || geometry.name().empty();
        sender_.send_label((is_named_by_model ? model : geometry).name(), shape.faces.triangles);
    }

    void send_materials(const Object& model, const Shape& shape) {
        const std::vector<const Object*> materials = model.parts_of("Material");
        int64_t triangles = 0;
        for (size_t face = 0; face < shape.materials.size(); ++face) {
            const int64_t slot = shape.materials[face];
            triangles += shape.faces.sizes[face] - 2;
            if (face + 1 < shape.materials.size() && shape.materials[face + 1] == slot) continue;
            sender_.send_label(slot >= 0 && slot < std::ssize(materials) ? materials[slot]->name() : "", triangles);
            triangles = 0;
        }
    }

    std::vector<Object> objects_;
    IndexKind labels_;
    std::unordered_map<const Object*, Place> places_;   ///< For each model in the scene, that of its first instance.
    std::unordered_map<const Object*, Shape> shapes_;   ///< For each geometry in the scene.
    std::unordered_map<const Object*, Totals> totals_;  ///< For each model in the scene.
    Sender sender_;
};

}  // namespace
}  // namespace fbx

void send_fbx(std::string_view bytes, IndexKind labels) {
    const fbx::Record file = fbx::parse(bytes);
    fbx::Scene(file, labels).send_all();
}

}  // namespace sdfgrid::scenes
